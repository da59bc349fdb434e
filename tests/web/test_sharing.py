"""What is shared is public, unless the secrets are asked for."""

import re

from playwright.sync_api import expect

from tests.support.party import Party, ok


def test_a_saved_map_is_the_public_one_unless_the_secrets_are_asked_for(person, server):
    party = Party(server, settings={"fog": "sensors"}).play(4)
    ada = person().enter(party, 1)
    ada.tab("Table").click("Save the map…")
    for who, prefix in (("spectator", ""), (1, "secret-")):
        ada.dialog.get_by_label("Show my secrets").set_checked(who == 1)
        for label, name, query in (
            ("As an SVG", "map.svg", {}),
            ("As a PNG", "map.png", {"coordinates": True}),
        ):
            with ada.page.expect_download() as saved:
                ada.click(label)
            assert saved.value.suggested_filename == prefix + name
            assert saved.value.path().read_bytes() == party.get(who, name, **query).content


def test_a_report_is_the_public_one_and_a_private_one_is_marked(person, server):
    party = Party(server, refereed=True).play(4)
    ok(party.post(2, "messages", {"text": "A secret pact.", "to": [1]}))
    for who in (1, "organiser"):
        ada = person().enter(party, who)
        ada.tab("Table").click("Turn report…")
        ada.select("Format", "BBCode")
        report = ada.dialog.get_by_role("textbox")
        expect(report).to_have_value(party.get("spectator", "report", format="bbcode").text)
        ada.dialog.get_by_label("Show my secrets").check()
        expect(report).to_have_value(re.compile("^PRIVATE.*A secret pact", re.S))
        expect(ada.dialog).to_contain_text("Do not share it")
