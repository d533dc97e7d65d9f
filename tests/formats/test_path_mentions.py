from hypothesis import given
from hypothesis import strategies as st

from zeref_core.base.text import Document
from zeref_core.formats import path_mentions, path_wording
from zeref_core.project import named_paths

names = st.from_regex(r"[a-zé][a-z0-9_-]{0,5}[a-z]|\[id\]|\(shop\)|\.github", fullmatch=True)
stems = st.sampled_from(["a", "__init__", "[slug]", "+page", "a.test"])
paths = st.builds(lambda folders, stem: "/".join([*folders, f"{stem}.py"]), st.lists(names, min_size=1), stems)
frames = st.sampled_from(
    ["`§`", "See §.", "(§:41)", "**§**", "| § | x |", "```sh\ncat '§'\n```", "- §, and", "“§”", "<code>§</code>"]
)
noise = st.lists(st.sampled_from([*"`/\\.*_[]()<>#:@ \n|-", "a", "b.py", "```\n", "├── ", "](", "://"])).map("".join)


def mentions(document):
    written = path_mentions.written(document) | {mention.path for mention in path_mentions.in_trees(document)}
    return path_mentions.named(document, set(map(path_mentions.last_part, written)))


@given(paths, paths, frames, st.sampled_from(["\n", "\r\n"]))
def test_a_path_is_found_exactly_and_its_fix_changes_nothing_else(old, new, frame, newline):
    text = f"# Title\n\n{frame}\n".replace("\n", newline)
    document = Document("CLAUDE.md", text.replace("§", old))
    [mention] = mentions(document)
    assert document[mention.span] == mention.path == old
    splice = named_paths.respelling(document, mention, named_paths.Reading("", old), new)
    assert document.spliced([splice]).raw == text.replace("§", new)


@given(st.text("ab ()%#é<>`", min_size=1).filter(lambda name: "<" not in name and ">" not in name))
def test_a_mended_link_leads_to_the_new_name_whatever_it_holds(name):
    document = Document("CLAUDE.md", "[x](lib/a.py#top)")
    [mention] = mentions(document)
    splice = named_paths.respelling(document, mention, named_paths.Reading("", "lib/a.py"), f"lib/{name}.py")
    assert [each.path for each in mentions(document.spliced([splice]))] == [f"lib/{name}.py"]


@given(noise)
def test_any_text_gives_mentions_in_order_that_do_not_overlap(text):
    document, end = Document("CLAUDE.md", text), 0
    for mention in mentions(document):
        assert end <= mention.span.start <= mention.span.end <= len(document.text)
        assert path_wording.of(document, mention.span)
        end = mention.span.end


@given(
    st.sampled_from(["src/", "a.py", ".env", "Dockerfile", "justfile", "LICENSE", "CODEOWNERS", "docs\\Makefile"]),
    st.sampled_from(["", "The profile ", "a/b.c\n", "v1.2\t", "file\xa0", "/\u3000"]),
    st.sampled_from(["", " and/or", "\n.5", "\xa0x"]),
)
def test_every_sort_of_path_is_found_whatever_the_words_beside_it(path, before, after):
    document = Document("CLAUDE.md", before + path + after)
    assert (len(before), len(before + path)) in [mention.span for mention in mentions(document)]


def test_underscores_are_emphasis_in_prose_and_part_of_a_name_in_code():
    document = Document("CLAUDE.md", "See _lib/a.py_ and `ls _site/b_ now`.")
    assert [mention.path for mention in mentions(document)] == ["lib/a.py", "_site/b_"]


def test_each_of_many_paths_with_one_name_is_found():
    paths = [f"app{number}/old.py" for number in range(300)]
    document = Document("CLAUDE.md", "\n\n".join(f"See `{path}`." for path in paths))
    assert [document[mention.span] for mention in mentions(document)] == paths
