import shutil

import pytest_asyncio
from lsp_support import editor
from support import REPOSITORY, Project


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def shared(tmp_path_factory):
    """One server and one copy of the example, for the tests that leave its files as they are."""
    shop = Project(shutil.copytree(REPOSITORY / "examples/bookshop", tmp_path_factory.mktemp("shared") / "shop"))
    async with editor(shop) as ed:
        yield ed, shop


@pytest_asyncio.fixture(loop_scope="session")
async def reader(shared):
    """The shared editor and project. What a test opens is closed after it."""
    yield shared
    for uri in list(shared[0].opened):
        shared[0].close(uri)
