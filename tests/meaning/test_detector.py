"""What the default detector says of two claims."""

import random
import runpy

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import REPOSITORY

from zeref_core.meaning import rival_tools
from zeref_core.meaning.claim import Wording
from zeref_core.meaning.contradictions import clash, compare, search, subjects

BENCHMARK = runpy.run_path(str(REPOSITORY / "benchmarks/contradictions.py"))
TITLES = [("Choice", "Choice"), ("First call", "Second call"), ("Kickoff", "Retro")]


def reason(old, new, titles=TITLES[0]):
    found = search.run([Wording(titles[0], old), Wording(titles[1], new)], rival_tools.built_in()).clashes
    clash.measure(found)
    return next((each.reason for each in found if each.holds), None)


@pytest.mark.parametrize("titles", TITLES)
@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("DB is Postgres", "DB is MySQL", "MySQL here, Postgres there"),
        ("db is postgres", "The database is **mysql**.", "mysql here, postgres there"),
        ("Ship Friday", "Ship next Monday", "Monday here, Friday there"),
        ("Budget is $50k", "Budget is $80k", "$80k here, $50k there"),
        ("Budget: $50k", "Budget: 61,000 dollars", "61,000 dollars here, $50k there"),
        ("Timeout is 30s", "Timeout is 2 minutes", "2 minutes here, 30s there"),
        ("Launch is on 2026-03-01", "The launch is on 2 March", "2 March here, 2026-03-01 there"),
        ("Standup is at 9:30am", "Standup is at 14:00", "14:00 here, 9:30am there"),
        ("Use Redis for caching", "Don’t use Redis for caching", "denied (“don't”) here, affirmed there"),
        ("Bags can be searched", "You cannot search bags", "denied (“cannot”) here, allowed (“can”) there"),
        ("Badges are required", "Badges are optional", "optional here, required there"),
        ("The kiln is gas-fired", "The kiln is no longer gas-fired", "denied (“no”) here, affirmed there"),
        ("Kilns cool for 8 hours", "Cool the kilns for 2 days", "2 days here, 8 hours there"),
        ("The wiki is public", "Keep the wiki private", "private here, public there"),
    ],
)
def test_a_clash_is_found_with_its_reason(old, new, expected, titles):
    assert reason(old, new, titles) == expected


@pytest.mark.parametrize("titles", TITLES)
@pytest.mark.parametrize(
    "pair",
    [
        "Budget is $50k | Budget is $54k",
        "Budget is $50k | Budget is $60k",
        "Budget is $50k | Budget is €80k",
        "Timeout is 60s | Timeout is 1 minute",
        "The retainer is $24k a year | The retainer is $2,000 monthly",
        "Standup is at 2:30 | Standup is at 2:30pm",
        "Dev DB is SQLite | Prod DB is Postgres",
        "DB is SQLite (dev) | DB is Postgres (prod)",
        "DB is SQLite, in dev | DB is Postgres, in prod",
        "Rent is $5k for Berlin | Rent is $9k for Austin",
        "Returns take 30 days | Returns of sale items take 7 days",
        "Q1 budget is $50k | Q2 budget is $80k",
        "Budget is $50k for 2026 | Budget is $80k for 2027",
        "Sprint 4 ends on 3 May | Sprint 5 ends on 17 May",
        "The monthly plan costs $10 | The yearly plan costs $90",
        "Keep at least 2 replicas | Keep at most 40 replicas",
        "DB is Postgres | DB is PostgreSQL 16",
        "DB is Postgres | DB is not MySQL",
        "Use Postgres instead of MySQL | Don't use MySQL",
        "No phones in lessons | Phones are banned in lessons",
        "Never deploy on Friday | Friday deploys are blocked",
        "No cars in the park | Keep cars out of the park",
        "Officers may dine here | Cadets may not dine here",
        "The summer fair is on 3 May | The summer fair is on 9 June in Leeds",
        "No deploys on Friday | No deploys on Monday",
        "Teachers can message students | Students cannot message teachers",
        "Do not deploy before review | Deploy after review",
        "Billing uses Stripe | Billing uses Sentry",
        "Open an office in Berlin | Open an office in Austin",
        "Deprecate MySQL | Deprecate MongoDB",
        "Close ticket #12 | Close ticket #99",
        "Server logs are kept for 30 days | Server audit logs are kept for 7 years",
        "PaymentsWeb times out after 5s | PaymentsWorker times out after 60s",
        "Users sign in with Google | Users sign in with GitHub",
        "Keep dogs off the pitch | No dogs on the pitch",
        "Meetings last no longer than 30 minutes | Meetings last 30 minutes",
        "Drill 12 wells | Five wells are finished",
        "Breaks last 30 minutes | Breaks last half an hour",
        "The pool is 25 m long | The pool is 5 m deep",
        "Entry costs £10 | Entry costs £4 for members",
        "Visiting on ward 7 ends at 6pm | Visiting on ward 4 ends at 8pm",
        "First-class letters take 1 day | Second-class letters take 3 days",
        "Helmets are required on rides | You can't join a ride without a helmet",
        "Raise $50k for the roof | We have raised $9k for the roof",
    ],
)
def test_claims_that_can_both_hold_pass(pair, titles):
    assert reason(*pair.split(" | "), titles) is None


@pytest.mark.parametrize(
    ("titles", "old", "new", "clashes"),
    [
        (("Budget", "Budget revised"), "Budget is $50k", "$80k", True),
        (("Database", "Database choice"), "Use Postgres", "Use MySQL", True),
        (("Use Postgres", "Use MySQL"), "DB is Postgres", "DB is MySQL", True),
        (("Billing DB", "Reports DB"), "Use Postgres", "Use MySQL", False),
        (("Dev", "Prod"), "DB is Postgres", "DB is MySQL", False),
        (("Berlin office", "Austin office"), "Rent is $5k", "Rent is $9k", False),
        (("Budget for hiring", "Budget for travel"), "Budget is $5k", "Budget is $9k", False),
    ],
)
def test_a_title_gives_a_terse_claim_its_subject(titles, old, new, clashes):
    assert bool(reason(old, new, titles)) == clashes


def test_an_exception_in_a_later_sentence_does_not_hide_a_clash():
    later = "Budget is $80k. The agency sent a quote. Nobody travels unless it is urgent."
    assert reason("Budget is $50k", later) == "$80k here, $50k there"


@pytest.mark.parametrize("titles", [*TITLES, ("Tooling", "After the review")])
@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("Use npm.", "Use pnpm.", "pnpm here, npm there"),
        ("We test with Jest.", "Run the unit tests with Vitest.", "Vitest here, Jest there"),
        ("We run on Node 18.", "Use Node 22.", "22 here, 18 there"),
        ("Target Python 3.12.", "Target Python 3.13.", "3.13 here, 3.12 there"),
        ("The dev server runs on port 3000.", "The dev server listens on port 5173.", "5173 here, 3000 there"),
        ("The API uses port 8080.", "The API uses port 8081.", "8081 here, 8080 there"),
        ("The default branch is `main`.", "The default branch is `trunk`.", "trunk here, main there"),
        ("Use npm.", "Switch from npm to pnpm.", "denied here, affirmed there"),
        ("The venue is Corn Exchange.", "The venue is Rose Hall.", "Rose Hall here, Corn Exchange there"),
        (
            "The dashboard polls every 30 s.",
            "The dashboard polls the server every 60 s.",
            "every 60 s here, every 30 s there",
        ),
        ("Trials are 14 days.", "Use one-month trials.", "one month here, 14 days there"),
        ("Use Python 3.12+.", "Use Python 3.9.", "3.9 here, 3.12+ there"),
        ("The dev server listens on 3000.", "Run the dev server on port 5173.", "5173 here, 3000 there"),
        ("Trustees meet six times a year.", "Trustees meet monthly.", "monthly here, six times a year there"),
        ("Use Python 3.9 or later.", "Use Python 3.12.", None),
        ("Use Node 22.", "Use Node 22.4.", None),
        ("Use pnpm.", "Use pnpm rather than Yarn.", None),
        ("Use pnpm.", "Never use Yarn.", None),
        ("Use pnpm.", "Use uv.", None),
        ("The frontend is tested with Vitest.", "The backend is tested with Jest.", None),
        ("The billing service uses MySQL.", "The search service uses MongoDB.", None),
    ],
)
def test_tools_versions_and_ports_need_no_model(old, new, expected, titles):
    assert reason(old, new, titles) == expected


def test_the_model_adds_a_subject_in_other_words(request):
    pair = (
        "Access tokens expire after 15 minutes.",
        "Issue access tokens valid for one hour.",
        ("Lifetime", "JWT expiry"),
    )
    assert reason(*pair) is None
    request.getfixturevalue("model")
    assert reason(*pair) == "one hour here, 15 minutes there"


@pytest.mark.parametrize(
    ("old", "new", "titles", "expected"),
    [
        (
            "Millrace Bakery supplies the bread and cakes.",
            "All our bread and cakes come from Dunn & Sons.",
            ("Bakery", "Baked goods"),
            "Dunn & Sons here, Millrace Bakery there",
        ),
        (
            "Priya keeps the club's accounts.",
            "The club accounts are kept by Tom.",
            ("Treasurer", "Bookkeeping"),
            "Tom here, Priya there",
        ),
        ("Fish comes from Harbour Foods.", "Meat comes from Oakden Farm.", ("Fish supplier", "Meat supplier"), None),
    ],
)
def test_another_name_for_one_job_clashes_wherever_it_stands(model, old, new, titles, expected):
    assert reason(old, new, titles) == expected


@pytest.mark.parametrize(
    ("one", "other", "clashes"),
    [("scheduler", "indexer", False), ("monthly", "weekly", True), ("public", "private", True), ("npm", "pnpm", True)],
)
def test_titles_that_swap_a_noun_are_about_two_things(one, other, clashes):
    new, old = (Wording(f"Scheduling {word} job", f"The scheduling job is {word}.") for word in (one, other))
    assert subjects.are_siblings(new, old, rival_tools.built_in()) != clashes


def test_a_search_after_edits_finds_what_a_fresh_one_does():
    pool = [Wording(*side) for pair in BENCHMARK["load"]("development-coding").pairs for side in pair[:2]]
    chance, table = random.Random(1), rival_tools.built_in()
    claims = chance.sample(list(dict.fromkeys(pool)), 80)
    others = chance.sample(pool, 40)
    for _ in range(25):
        search.run(claims[:], table).near(others)
        start, unused = chance.randrange(len(claims)), [each for each in dict.fromkeys(pool) if each not in claims]
        claims[start : start + chance.randrange(3)] = chance.sample(unused, chance.randrange(3))
        if chance.random() < 0.3:
            claims.insert(chance.randrange(len(claims)), claims.pop(chance.randrange(len(claims))))
        edited = search.run(claims[:], table)
        near = edited.near(others)
        search.run([], table)
        fresh = search.run(claims[:], table)
        assert edited.clashes == fresh.clashes != []
        assert near == fresh.near(others) != []


PIECES = (
    "not no un unpaid non the is a per every 0 00:00 99:99pm 1e9 1,2,3 ² ٣ $ $5k % / ` `` ' 's May 31st of 2026-13-45"
)
CLAIMS = st.lists(st.sampled_from([*PIECES.split(), "DB", "MySQL", ",", ".", "\n", "9" * 400]) | st.text(max_size=3))


@given(CLAIMS, CLAIMS)
def test_any_text_can_be_read_and_never_contradicts_itself(title, text):
    claim = Wording(" ".join(title), " ".join(text))
    assert compare.compare(claim, claim, rival_tools.built_in()) is None
