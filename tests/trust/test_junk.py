"""Nothing that is typed into a form or an address gives a server error."""

from dataclasses import replace
from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import NoReverseMatch, reverse

from tests.trust.addresses import every_address
from tests.trust.requesting import failures, try_out

JUNK = {
    "empty": "",
    "junk": "-1 %s {0} ../*?[(\\",
    "not a number": "nan",
    "huge": "9" * 30,
    "NUL": "a\0b",
    "non-Latin": "٣² ข้าวผัด 🍜",
}


def sender(address, home, admin):
    return admin if address.url.startswith("/admin/") else home


def spoilt(fields, value):
    """One field at a time, since a form stops at its first fault. Last, a form left blank."""
    singly = [fields | {name: value} for name in fields if name != "seen" and fields[name] != value]
    return [*singly, dict.fromkeys(fields, value)] if len(fields) > 1 and not value else singly


@pytest.mark.parametrize("value", JUNK.values(), ids=JUNK)
def test_junk_in_any_field_is_no_server_error(home, admin, value):
    answers = []
    for address in every_address(home, admin):
        person = sender(address, home, admin)
        for form in spoilt(address.form or {}, value):
            answers.append(try_out(person, address.url, form))
        for query in spoilt(address.query, value):
            answers.append(try_out(person, replace(address, query=query).url))
    assert len(answers) > 150
    assert failures(answers) == []


def test_junk_in_an_address_is_no_server_error(home, admin):
    answers = []
    for address in every_address(home, admin):
        for position, usual in enumerate(address.args):
            is_day = isinstance(usual, date)
            for value in ("2000-01-01", "2999-12-31") if is_day else (2**63, "a\0b"):
                args = (*address.args[:position], value, *address.args[position + 1 :])
                try:
                    url = replace(address, args=args).url
                except NoReverseMatch:
                    continue
                forms = [None] if address.form is None else [None, address.form]
                answers += [try_out(sender(address, home, admin), url, form) for form in forms]
    assert len(answers) > 150
    assert failures(answers) == []


def test_a_long_file_name_in_another_script_is_imported(owner_client, account):
    file = SimpleUploadedFile("ข" * 140 + ".csv", b"title,ingredients\nBoiled egg,1 egg\n")
    owner_client.post(reverse("import_own"), {"upload": file})
    assert account.person.recipes.get().title == "Boiled egg"
