"""Data that points to a person. Names are never guessed."""

from collections.abc import Iterator

from zeref_core.privacy.detectors import checksums
from zeref_core.privacy.detectors.base import (
    EDGE,
    EMAIL,
    FINANCIAL,
    PII,
    START,
    UNSPACED,
    Detector,
    Hit,
    Match,
    before,
    matching,
    regex,
)
from zeref_core.text import Span

_MARKS = "\u0300-\u036f\u0900-\u0963\u0966-\u0dff"  # combining accents, and the vowel signs of Indic scripts
_NAME_RUN = rf"(?:[\w.+'{_MARKS}-])"
_ADDRESS = rf"(?<![\w.+'{_MARKS}-])(?P<local>{_NAME_RUN}++)@(?P<domain>[\w{_MARKS}-]++(?:\.[\w{_MARKS}-]++)++)"
_DOT = r"(?: ?[\[(](?i:dot)[\])] ?|\.)"  # in an address that is spelt out
_NOBODY = r"(?i)git|hg|svn|no-?reply|do-?not-?reply|you|your[._-]?(?:name|e-?mail)|(?:user)?name|first\.last"
_NOWHERE = (
    r"(?i)(?:^|\.)(?:example(?:\.\w+){0,2}|(?:your|my)-?(?:domain|company|org|site)\.\w+|(?:domain|host|foo|bar)\.\w+"
    r"|invalid|test|localhost|png|jpe?g|gif|svg|webp|js|ts|json|md|txt|ya?ml|tgz|service|socket|timer|patch"
    r"|openssh\.com|libssh\.org|gserviceaccount\.com)$"
)

# A number that is not the tail of a word, a decimal, a path or an id.
_NUMBER_START = rf"{START}(?<!\d[.,-])(?<![A-Za-z0-9][-_])(?<![/#$€£])"
_UNIT = r" (?:bytes|[mnµ]?s|times|rows|lines|tokens|requests|events|users)\b"
_NUMBER_END = rf"(?![A-Za-z0-9]|{_UNIT}|[.,-]\d|-[A-Za-z0-9]{{4}}\b)"
_NORTH_AMERICA = r"(?:1[ .-])?(?:\([2-9]\d\d\) ?\d{3}[ .-]?|[2-9]\d\d(?P<gap>[ .-])\d{3}(?P=gap))\d{4}"
_NATIONAL = r"\(?0[1-9]\d{0,3}\)?[ -]\d{3,4}[ -]?\d{3,4}|0[1-9](?:[ .]\d\d){4}|1[3-9]\d[ -]\d{4}[ -]\d{4}"
_BRAZIL = r"\([1-9]\d\) ?9\d{4}-\d{4}"
_DIALLED = r"\(?(?:\+[1-9]\d{0,2}|00(?:[17]|[2-9]\d\d?)(?= \d{1,4} \d{2}))\)?(?:[ ./-]?(?:\(\d{1,4}\)|\d)){6,14}"
_PHONE_WORDS = "phone|mobile|cell|tel|telefon|téléphone|teléfono|fax|whatsapp|call|телефон|тел|电话|手机|電話|전화"
_ID_WORDS = (
    "ssn|social security|passport|driver'?s'? licen[cs]e|driving licen[cs]e|national insurance|national id|nino"
    "|tax ?(?:payer )?id|itin|ein|nhs|aadhaa?r|social insurance|medicare|dni|cpf|pesel|bsn|steuer-?id|паспорт|身份证"
    "|(?-i:SIN|TFN|NIE|NIF|NIR|INSEE|CURP|NRIC|PPSN?)|personnummer|tax file|sécurité sociale|id card|personalausweis"
)
_BORN = (
    "born|birth ?da(?:te|y)|date[ _]of[ _]birth|dateofbirth|birth_date|dob|d\\.o\\.b|geboren|geburtsdatum|née? le"
    "|date de naissance|fecha de nacimiento|дата рождения|出生日期|生年月日"
)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY = r"\d\d?(?:st|nd|rd|th|\.)?"
_DATE = (
    rf"\d{{4}}[-/.年]\d\d?[-/.月]\d\d?日?|\d\d?[-/.]\d\d?[-/.](?:\d{{4}}|\d\d)"
    rf"|{_DAY}[ -](?:of )?[^\W\d]{{3,10}}\.?,?[ -]\d{{4}}|{_MONTH} {_DAY},? \d{{4}}"
)
_STREETS = "Street|St|Avenue|Ave|Road|Rd|Boulevard|Blvd|Lane|Ln|Drive|Terrace|Parkway|Crescent|Court"
# What may stand between a word such as "passport" and its number.
_FILLERS = "number|num|no|nr|id|is|was|on|at|the|am|me|us|him|her|them|号码|号|是"
_FILLER = rf"(?:[\W_]{{0,8}}+(?:{_FILLERS})(?![a-z])){{0,4}}[\W_]{{0,8}}?"


def _addresses(line: str) -> Iterator[Hit]:
    for found in regex(_ADDRESS).finditer(line):
        local = _same_script(found["local"][::-1])[::-1].lstrip("_.+'-")
        host, _, top = found["domain"].rpartition(".")
        top = _same_script(top).rstrip("_-")
        start, end = found.end("local") - len(local), found.start("domain") + len(host) + 1 + len(top)
        is_remote = regex(r":[\w~/]").match(line, end) or regex(r"://[^\s/]*$|\b(?:ssh|scp) $").search(
            before(found, 80)
        )
        is_domain = regex(rf"xn--\w+|(?:[^\W\d_]|[{_MARKS}]){{2,24}}").fullmatch(top)
        if not local or is_remote or not is_domain or regex(r"v?\d+(?:\.[\dx]+)+\b").match(host):
            continue
        if not regex(_NOBODY).fullmatch(local) and not regex(_NOWHERE).search(f"{host}.{top}"):
            yield Hit(Span(start, end), "an e-mail address", "[PII:email]")


def _same_script(text: str) -> str:
    """The start of `text`, up to where it runs into a sentence of a script without spaces, or out of one."""
    found = None if text.isascii() else regex(f"[{UNSPACED}]+|[^{UNSPACED}]+").match(text)
    return found[0] if found else text


def _digits(found: Match) -> str:
    return "".join(filter(str.isdigit, found["it"]))


def _is_phone(found: Match) -> bool:
    number, digits = found["it"], _digits(found)
    if (regex(r"\d[ .-]$").search(before(found, 2)) and "+" not in number) or regex(r" \d{3}").match(
        found.string, found.end()
    ):
        return False  # part of a row of numbers
    if number.count(" ") == 4 and regex(r"(?:[0-9a-f]{2}|Buffer) $").search(before(found, 7)):
        return False  # a dump of bytes
    if all(part.isdigit() and int(part).bit_count() == 1 for part in number.split()):
        return False  # sizes
    if regex(r"\+\d+\.\d+").fullmatch(number) and len(digits) < 11:
        return False  # a signed decimal
    return (9 if "+" in number else 10) <= len(digits) <= 15 and len(set(digits)) > 2


def _is_not_other_number(found: Match) -> bool:
    return not regex(r"(?i)(?:order|build|version|ticket|invoice|part|sku|isbn|run|trace|\bid)\W{0,4}$").search(
        before(found, 12)
    )


def _number(label: str, cue: str, pattern: str, check: checksums.Check = bool, also: tuple[str, ...] = ()) -> Detector:
    return matching(
        (PII, *also),
        label,
        cue,
        rf"(?a){_NUMBER_START}(?P<it>{pattern}){_NUMBER_END}",
        lambda found: check("".join(filter(str.isalnum, found["it"]))) and _is_not_other_number(found),
    )


def _at_word_start(words: str) -> str:
    """To RE2, only ASCII letters make a word."""
    foreign = (word for word in words.split("|") if not word[0].isascii())
    return rf"(?:{EDGE}(?i:{words})|(?i:{'|'.join(foreign)}))"


def _named(label: str, words: str, pattern: str, digits: range, scope: str = "") -> Detector:
    """A number that only the word before it gives away."""
    lead = r"[\W_]\D*\d" if scope else r"[a-z-]{0,6}\d[ ().a-z-]{0,2}\d"
    return matching(
        (PII,),
        label,
        rf"{_at_word_start(words)}(?i:(?:[\W_]|{_FILLERS})*{lead})",
        rf"(?i){START}(?<!project was )(?<!idea was )(?:{words})(?:number)?(?![a-z])"
        rf"{scope}{_FILLER}{START}(?P<it>{pattern})(?![0-9a-su-z]|[.,-]\d|{_UNIT})",
        lambda found: len(_digits(found)) in digits and len(set(_digits(found))) > 1,
    )


DETECTORS = (
    Detector((EMAIL, PII), r"[^\s@/(\[`]@[^\s@/]+\.[^\s\d./][^\s\d./]", _addresses),
    matching(
        (EMAIL, PII),
        "an e-mail address",
        r"[\[(](?:at|AT)[\])]",
        rf"(?a)(?<![\w.+-])(?P<it>[\w.+-]++(?:{_DOT}[\w-]++)?+ ?[\[(](?i:at)[\])] ?"
        rf"[\w-]++(?:{_DOT}[A-Za-z]{{2,24}}+){{1,3}})",
        lambda found: not regex(_NOWHERE).search(regex(rf"{_DOT}|[\])] ?").sub(".", found["it"])),
    ),
    _number(
        "a card number",
        rf"{EDGE}[2-6]\d{{3}}[ -]?\d{{4}}[ -]?\d\d[ -]?\d\d[ -]?\d\d?\d?\d?[ -]?\d?\d?\d?(?:$|[^A-Za-z0-9])",
        r"[2-6]\d{3}(?P<gap>[ -]?)(?:\d{4}(?P=gap)\d{4}(?P=gap)\d{4}(?:\d{3})?|\d{6}(?P=gap)\d{4,5})",
        checksums.is_card,
        (FINANCIAL,),
    ),
    _number(
        "a bank account number",
        r"[A-Z]{2}\d\d ?[A-Z0-9]{4} ?[A-Z0-9]{4}",
        r"[A-Z]{2}\d\d(?: ?[A-Z0-9]{4}){2,7}(?: ?\d[A-Z0-9]{0,2})?",
        checksums.is_iban,
        (FINANCIAL,),
    ),
    _number(
        "a social security number",
        r"\d{3}[ -]\d\d[ -]\d{4}",
        r"(?!000|666)(?:\d{3}-(?!00)\d\d-\d{4}|(?<!\d )\d{3} \d\d \d{4}(?! \d))(?<!0000)",
    ),
    _number(
        "a National Insurance number",
        r"[A-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D]",
        r"[A-CEGHJ-TW-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D]",
    ),
    _number("a Brazilian CPF", r"\d{3}\.\d{3}\.\d{3}-\d\d", r"\d{3}\.\d{3}\.\d{3}-\d\d"),
    _number("an Indian PAN", r"[A-Z]{5}\d{4}[A-Z]", r"[A-Z]{3}P[A-Z]\d{4}[A-Z]"),
    _number("an Italian tax code", r"[A-Z]{6}\d\d[A-Z]\d\d", r"[A-Z]{6}\d\d[A-EHLMPRST]\d\d[A-Z]\d{3}[A-Z]"),
    _number("a Mexican CURP", r"\d{6}[HM][A-Z]{5}", r"[A-Z]{4}\d{6}[HM][A-Z]{5}[A-Z\d]\d"),
    _number("a Spanish DNI", rf"{EDGE}\d{{8}}-?[A-Z](?:$|\W|_)", r"\d{8}-?[A-Z]", checksums.is_dni),
    _number(
        "a Chinese resident id",
        rf"{EDGE}\d{{17}}[\dX](?:\b|_)",
        r"[1-8]\d{5}(?:19|20)\d{9}[\dX]",
        checksums.is_resident_id,
    ),
    _named(
        "a government id",
        _ID_WORDS,
        r"(?!\d{4}-\d\d-\d\d\b|0\.)[a-z]{0,5}-?\d(?:[ .-]?\d|[a-z]{1,2}\d){3,17}[a-z]{0,2}",
        range(6, 19),
    ),
    matching(
        (PII,),
        "a phone number",
        r"\+\d[\d ().-]{7}|\d{3}\)?[ .-]?\d{3}[ .-]\d{4}|\d\) ?\d{3}|\d[ -]\d{4}[ -]\d{4}"
        rf"|{EDGE}0\d{{1,4}}[ -]\d{{3}}[\d -]{{3}}|0\d(?:[ .]\d\d){{4}}|\b00\d+ \d+ \d\d",
        rf"(?a){_NUMBER_START}(?P<it>{_DIALLED}|{_NORTH_AMERICA}|{_NATIONAL}|{_BRAZIL}){_NUMBER_END}(?!:\d)",
        lambda found: _is_phone(found) and _is_not_other_number(found),
    ),
    _named("a phone number", _PHONE_WORDS, r"(?!\d{4}-\d\d-\d\d\b)[+(]{0,2}\d(?:[ ()-]{0,2}\d){6,14}", range(7, 16)),
    _named("a date of birth", _BORN, _DATE, range(4, 9), r"(?: (?:in|of|for) [^\W\d]{2,20}(?: [^\W\d]{2,20})??)??"),
    matching(
        (PII,),
        "a street address",
        rf"\d[A-Za-z]? [A-Z0-9][\w. ]* (?:{_STREETS})",
        rf"{_NUMBER_START}(?P<it>\d{{1,5}}[A-Za-z]? (?:[NSEW]\.? )?"
        rf"(?:(?:[A-Z][a-z]{{1,20}}|\d+(?:st|nd|rd|th)) ){{1,3}}"
        rf"(?:{_STREETS})(?:,? (?:Apt|Suite|Unit|Flat)\.? ?\w{{1,5}})?)(?![A-Za-z]| [A-Z][a-z]+ [a-z])",
        lambda found: (
            not regex(r"(?:Google|One|Hard|Shared|Disk|Flash|Test|Supreme|Wall|Fast) \w+$").search(found["it"])
        ),
    ),
)
