"""What every game promises about its rules, story, ledger entries and standings."""

import re
from xml.etree import ElementTree

import msgspec
import pytest

from domain.campaign.dice.rolls import DiceRolled
from domain.campaign.types import REFEREE, SPECTATOR
from projections import views
from projections.explanations.standings import LAST_ROUND, standings
from projections.ledger.entries import ALL_ACCOUNTS, entries_of, in_account
from projections.narrative.phrases import Names
from projections.narrative.story import passage
from projections.registry import GAMES as SERVED
from tests.conformance import game_pages
from tests.conformance.corpus import (
    GAMES,
    each_game,
    kit,
    positions,
    recording,
    recording_names,
    viewers,
)
from tests.conformance.prose import assert_plain, assert_sentence, chapters, keys_in_picture


@each_game
def test_the_rules_are_whole_under_any_house_rules(ruleset):
    game = GAMES[ruleset]
    assert set(game.chapters.values()) <= chapters(game)
    for _, settings in kit(ruleset).SETUPS:
        book = game.rulebook.written_for(msgspec.convert(settings, game.rules.settings))
        ids = [each.id for each in book.chapters]
        assert (ids[0], ids[-1], set(ids)) == ("how-to-play", "house-rules", chapters(game))
        assert len(ids) == len(set(ids))
        assert_sentence(book.goal)
        text = "\n".join(each.markdown for each in book.chapters)
        assert all(each.markdown for each in book.chapters)
        assert set(re.findall(r"\]\(([^)]*)\)", text)) <= {f"#{each}" for each in ids}
        for table in book.tables:
            assert all(len(row) == len(table.columns) for row in table.rows)
        assert len({each.label for each in book.legend}) == len(book.legend) > 0
        assert len({each.svg for each in book.legend}) == len(book.legend)
        for entry in book.legend:
            assert_sentence(entry.meaning)
            assert len(ElementTree.fromstring(entry.svg)) > 1


@pytest.mark.parametrize("ruleset", SERVED)
def test_its_page_in_the_docs_is_the_served_text(ruleset):
    """If this fails, run `make docs`."""
    assert game_pages.path_of(ruleset).read_text("utf-8") == game_pages.rewritten(ruleset)


def assert_told(applied, viewer, *, with_things):
    game, seen = applied.game, applied.seen_by(viewer)
    sentences = passage(applied, viewer).sentences
    rolls = [each for each in seen.events if isinstance(each, DiceRolled)]
    assert sorted(place for each in sentences for place in each.rolls) == list(range(len(rolls)))
    for each in sentences:
        assert each.faces == tuple(face for place in each.rolls for face in rolls[place].faces)
        if each.kind == "turn" or each.heading:
            assert_plain(each.text)
        elif each.kind != "table":
            assert_sentence(each.text)
            assert each.chapter in chapters(game) or each.text.endswith("is ready."), each
    if with_things and (things := [thing for each in sentences for thing in each.things]):
        pictures = (keys_in_picture(game, at, viewer) for at in (applied.before, applied.after))
        assert {each.key for each in things} <= set().union(*pictures), sentences
    return sentences


def test_every_record_is_told_with_each_roll_explained_once(sandboxes):
    pointing = 0
    for sandbox in sandboxes:
        every = max(1, len(sandbox.records) // 40)
        for applied in sandbox.records:
            for viewer in (1, REFEREE) if applied.seq % every else (1, 2, SPECTATOR, REFEREE):
                told = assert_told(applied, viewer, with_things=applied.seq % every == 0)
                pointing += any(each.things for each in told)
    assert pointing


def test_every_ledger_entry_has_a_sentence_long_afterwards(sandboxes):
    for sandbox in sandboxes:
        game, who = sandbox.game, Names.at(sandbox.campaign)
        for viewer in (1, SPECTATOR, REFEREE):
            seen = views.game_view(game, sandbox.campaign, viewer)
            for applied in sandbox.records:
                if entries := list(entries_of(game, applied.seen_by(viewer))):
                    batch = msgspec.json.encode(entries)
                    for entry in in_account(game, batch, ALL_ACCOUNTS, seen, who):
                        assert_sentence(entry.text)
                        assert_plain(entry.from_name)
                        assert_plain(entry.to_name)
                        assert all(each in applied.seen_by(viewer).events for each in entry.rolls)


def test_there_are_standings_at_any_time(sandboxes):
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


@each_game
def test_each_ending_says_who_won_and_a_last_round_is_announced(ruleset):
    recorded = (recording(ruleset, name) for name in recording_names(ruleset))
    ended = [records for records in recorded if records[-1].after.position.outcome]
    assert ended
    for records in ended:
        final, who = records[-1].after, Names.at(records[-1].after)
        for viewer in viewers(final):
            found = standings(GAMES[ruleset], final, viewer)
            assert_sentence(found.ending)
            assert all(who(seat) in found.ending for seat in final.position.outcome.winners)
            said = assert_told(records[-1], viewer, with_things=True)
            assert any(found.ending in each.text for each in said)
        if found.last_round == final.position.turn.round:
            assert standings(GAMES[ruleset], records[-2].after, SPECTATOR).warning == LAST_ROUND
            told = (each.text for r in records for each in passage(r, SPECTATOR).sentences)
            assert list(told).count(LAST_ROUND) == 1
