"""The words that a player reads for cards, players, CPU levels, games and match lengths."""

from cabinet.cpu.rivals import RIVALS_BY_ID
from cabinet.i18n import N_, _, ngettext, pgettext
from cabinet.rules.presets import Preset, PresetId
from cabinet.settings.game import MatchSettings
from cabinet.storage.records.ratings import Rating

_CPUS = {
    "easy": N_("Easy CPU"),
    "medium": N_("Medium CPU"),
    "hard": N_("Hard CPU"),
    "expert": N_("Expert CPU"),
    "adaptive": N_("Adaptive CPU"),
}
_GAMES = {"speed": N_("Speed"), "california": N_("California"), "spit": N_("Spit")}
_PRESET_DESCRIPTIONS = {
    PresetId.CLASSIC: N_("The usual game: one rank up or down, and no turns"),
    PresetId.FIRST_GAME: N_("For ages 3 to 6: numbers to ten, and no reading"),
    PresetId.KIDS: N_("For ages 7 and up: real cards, with hints"),
    PresetId.JOKERS: N_("Classic, with two wild jokers"),
    PresetId.CALL_SPEED: N_("Classic, but you press both piles after your last card"),
    PresetId.CALIFORNIA: N_("Another game: spot pairs, and cover them"),
    PresetId.SPIT: N_("A longer game: clear your cards, then slap a pile"),
    PresetId.HOUSE_RULES: N_("Press Rules to mix your own game"),
}
_PLACES = (N_("1st"), N_("2nd"), N_("3rd"), N_("4th"), N_("5th"))
_EMBLEMS = {
    "star": N_("Star"),
    "moon": N_("Moon"),
    "bolt": N_("Bolt"),
    "heart": N_("Heart"),
    "crown": N_("Crown"),
    "flame": N_("Flame"),
    "leaf": N_("Leaf"),
    "drop": N_("Drop"),
    "paw": N_("Paw"),
    "rocket": N_("Rocket"),
    "gem": N_("Gem"),
    "sun": N_("Sun"),
}
_SEAT_COLORS = (N_("Amber"), N_("Blue"), N_("Violet"), N_("White"))


def rank_letter(rank: int) -> str:
    """What is printed on a card."""
    letters = {
        # Translators: the letter on your country's French-suited cards, as for the jack, queen and king.
        1: pgettext("ace", "A"),
        11: pgettext("jack", "J"),
        12: pgettext("queen", "Q"),
        13: pgettext("king", "K"),
    }
    return letters.get(rank, str(rank))


def player_name(seat: int) -> str:
    return _("Player {number}").format(number=seat + 1)


def short_player_name(seat: int) -> str:
    return _("P{number}").format(number=seat + 1)


def seat_color_name(seat: int) -> str:
    return _(_SEAT_COLORS[seat])


def place_name(place: int) -> str:
    """A place on a board, counted from 1."""
    return _(_PLACES[place - 1])


def emblem_name(emblem: str) -> str:
    return _(_EMBLEMS[emblem])


def head_to_head_text(first_wins: int, second_wins: int) -> str:
    return _("Head to head {first} – {second}").format(first=first_wins, second=second_wins)


def versus(first: str, second: str) -> str:
    return _("{first} vs {second}").format(first=first, second=second)


def players_text(count: int) -> str:
    return ngettext("{count} player", "{count} players", count).format(count=count)


def cards_text(count: int) -> str:
    return ngettext("{count} card", "{count} cards", count).format(count=count)


def credits_text(count: int) -> str:
    return _("Credits {count}").format(count=count)


def credits_needed(count: int) -> str:
    text = ngettext(
        "Insert coins: {count} more credit needed", "Insert coins: {count} more credits needed", count
    )
    return text.format(count=count)


def price_text(price: str) -> str:
    """`price` is the owner's own words for what a credit costs."""
    return _("{price} per player").format(price=price)


def cpu_name(level: str) -> str:
    """A replay may name a level that the menus do not offer, or a rival."""
    if level in RIVALS_BY_ID:
        return RIVALS_BY_ID[level].name
    return _(_CPUS[level]) if level in _CPUS else _("{level} CPU").format(level=level.title())


def game_name(game: str) -> str:
    return _(_GAMES[game]) if game in _GAMES else game.title()


def preset_description(preset_id: PresetId) -> str:
    return _(_PRESET_DESCRIPTIONS[preset_id])


def rating_text(rating: Rating) -> str:
    text = _("{points}, provisional") if rating.provisional else _("Rating {points}")
    return text.format(points=rating.points)


def length_name(length: MatchSettings) -> str:
    return {
        "single": _("One round"),
        "best_of": _("Best of {count}"),
        "first_to": _("First to {count}"),
        "points": ngettext("{count} point", "{count} points", length.target),
    }[length.format].format(count=length.target)


def game_and_length(preset: Preset, length: MatchSettings) -> str:
    return f"{preset.name}  ·  {length_name(length)}"


def points_rule(target: int) -> str:
    return _("Cards left add up. {count} loses").format(count=target)


def party_is_kept() -> str:
    return _("The party is kept, and this match is offered again")
