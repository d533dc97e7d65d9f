"""The check digits that tell an account or identity number from any other long number."""

from collections.abc import Callable

from zeref_core.privacy.detectors.base import regex

Check = Callable[[str], bool]  # of the letters and digits alone

# Visa; Mastercard, Discover, UnionPay and JCB; American Express; Diners Club.
_ISSUED = r"4\d{15}(?:\d{3})?|(?:5[1-5]|2[2-7]|6[0245]|35)\d{14}|3[47]\d{13}|3[0689]\d{12}"


def is_card(digits: str) -> bool:
    luhn = sum(sum(divmod(int(digit) * (1 + place % 2), 10)) for place, digit in enumerate(reversed(digits)))
    return luhn % 10 == 0 and bool(regex(_ISSUED).fullmatch(digits))


def is_iban(code: str) -> bool:
    return len(code) >= 15 and int("".join(str(int(sign, 36)) for sign in code[4:] + code[:4])) % 97 == 1


def is_dni(code: str) -> bool:
    return "TRWAGMYFPDXBNJZSQVHLCKE"[int(code[:8]) % 23] == code[8]


def is_resident_id(code: str) -> bool:
    digits = [10 if sign == "X" else int(sign) for sign in code]
    return sum(digit << place for place, digit in enumerate(reversed(digits))) % 11 == 1
