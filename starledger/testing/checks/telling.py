"""What every game promises about its rules, story, ledger entries and standings."""

import re
from xml.etree import ElementTree

import msgspec

from domain.campaign.dice.rolls import DiceRolled
from domain.campaign.types import REFEREE, SPECTATOR, Viewer
from projections import views
from projections.explanations.standings import LAST_ROUND, standings
from projections.ledger.entries import ALL_ACCOUNTS, entries_of, in_account
from projections.log.applied import AppliedRecord
from projections.narrative.phrases import Names
from projections.narrative.story import Sentence, passage
from projections.simulation.sandbox import Sandbox
from starledger.testing.checks.base import Checks
from starledger.testing.checks.play import every_log
from starledger.testing.checks.prose import assert_plain, assert_sentence, chapters, keys_in_picture
from starledger.testing.corpus import positions, viewers


def _assert_told(applied: AppliedRecord, viewer: Viewer, *, with_things: bool) -> list[Sentence]:
    game, sentences = applied.game, passage(applied, viewer).sentences
    rolls = [each for each in applied.seen_by(viewer).events if isinstance(each, DiceRolled)]
    used = sorted(place for each in sentences for place in each.rolls)
    assert used == list(range(len(rolls))), "Each roll is used by just one sentence."
    for each in sentences:
        assert each.faces == tuple(face for place in each.rolls for face in rolls[place].faces)
        if each.kind == "turn" or each.heading:
            assert_plain(each.text)
        elif each.kind != "table":
            assert each.chapter in chapters(game) or each.text.endswith("is ready."), (
                f"{each.text!r} has no chapter. List its event's type in `chapters`, "
                "and have a sentence `use` each roll."
            )
            assert_sentence(each.text)
    if with_things and (things := {thing.key for each in sentences for thing in each.things}):
        pictures = (keys_in_picture(game, at, viewer) for at in (applied.before, applied.after))
        assert not things.difference(*pictures), f"The picture lacks a thing of {sentences}."
    return sentences


class TellingChecks(Checks):
    def test_the_rules_are_whole_under_any_house_rules(self) -> None:
        game = self.kit.game
        missing = set(game.chapters.values()) - chapters(game)
        assert not missing, f"rules.md lacks {missing}. Its chapters are {sorted(chapters(game))}."
        for _, settings in self.kit.setups:
            book = game.rulebook.written_for(msgspec.convert(settings, game.rules.settings))
            ids = [each.id for each in book.chapters]
            assert ids[0] == "how-to-play", "The first chapter of rules.md is `## How to play`."
            assert set(ids) == chapters(game), "The chapters are the same under any house rules."
            assert len(ids) == len(set(ids))
            assert_sentence(book.goal)
            text = "\n".join(each.markdown for each in book.chapters)
            assert all(each.markdown for each in book.chapters), "A chapter is empty."
            for link in re.findall(r"\]\(([^)]*)\)", text):
                assert link in [f"#{each}" for each in ids], (
                    f"rules.md links to {link}, which is no chapter."
                )
            for table in book.tables:
                assert all(len(row) == len(table.columns) for row in table.rows)
            assert len({each.label for each in book.legend}) == len(book.legend)
            assert len({each.svg for each in book.legend}) == len(book.legend)
            for entry in book.legend:
                assert_sentence(entry.meaning)
                assert len(ElementTree.fromstring(entry.svg)) > 1

    def test_every_record_is_told_with_each_roll_explained_once(
        self, sandboxes: list[Sandbox]
    ) -> None:
        for sandbox in sandboxes:
            every = max(1, len(sandbox.records) // 40)
            for applied in sandbox.records:
                is_sampled = applied.seq % every == 0
                readers: list[Viewer] = [1, 2, SPECTATOR, REFEREE] if is_sampled else [1, REFEREE]
                for viewer in readers:
                    _assert_told(applied, viewer, with_things=is_sampled)

    def test_every_ledger_entry_has_a_sentence_long_afterwards(
        self, sandboxes: list[Sandbox]
    ) -> None:
        readers: list[Viewer] = [1, SPECTATOR, REFEREE]
        for sandbox in sandboxes:
            game, who = sandbox.game, Names.at(sandbox.campaign)
            for viewer in readers:
                seen = views.game_view(game, sandbox.campaign, viewer)
                for record in (each.seen_by(viewer) for each in sandbox.records):
                    if entries := list(entries_of(game, record)):
                        batch = msgspec.json.encode(entries)
                        for entry in in_account(game, batch, ALL_ACCOUNTS, seen, who):
                            assert_sentence(entry.text)
                            assert_plain(entry.from_name)
                            assert_plain(entry.to_name)
                            assert all(each in record.events for each in entry.rolls)

    def test_there_are_standings_at_any_time(self, sandboxes: list[Sandbox]) -> None:
        for sandbox in sandboxes:
            for campaign in positions(sandbox, 8):
                for viewer in viewers(campaign):
                    found = standings(sandbox.game, campaign, viewer)
                    assert found.ending is None
                    assert {each.seat for each in found.seats} <= set(campaign.position.entered)
                    for each in found.seats:
                        assert each.measures or viewer not in (each.seat, REFEREE) or each.out
                        for measure in each.measures:
                            assert_plain(measure.name)

    def test_each_ending_says_who_won_and_a_last_round_is_announced(self) -> None:
        game, examined = self.kit.game, set()
        for log in every_log(self.kit):
            final, who = log[-1].after, Names.at(log[-1].after)
            if not (outcome := final.position.outcome):
                continue
            for viewer in viewers(final):
                ending = standings(game, final, viewer).ending or ""
                assert_sentence(ending)
                assert all(who(seat) in ending for seat in outcome.winners), "Name every winner."
                said = _assert_told(log[-1], viewer, with_things=True)
                assert any(ending in each.text for each in said)
            last, turn = standings(game, final, SPECTATOR).last_round, log[-2].after.position.turn
            if turn and last == turn.round and outcome.ending not in examined:
                examined.add(outcome.ending)
                assert standings(game, log[-2].after, SPECTATOR).warning == LAST_ROUND
                told = (each.text for r in log for each in passage(r, SPECTATOR).sentences)
                assert list(told).count(LAST_ROUND) == 1
