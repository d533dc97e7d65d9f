import pytest

from editors import scenario


@pytest.fixture
def busy(shop):
    """The example, with something of each kind that waits for a person."""
    scenario.add_work(shop)
    return shop
