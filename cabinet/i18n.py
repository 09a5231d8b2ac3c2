"""Translation, by gettext, of the words that a player reads. The service menu and the terminal stay English.

Give these functions whole sentences with named placeholders, and format the result, so that a translator can
reorder it: `_("{name} wins!").format(name=name)`. Never join translated pieces into a sentence, and never
store or compare translated text: use an id, and look its words up when they are shown.
"""

import gettext

PLURAL_SAMPLES = (1, 2, 5, 21)  # counts that between them take each plural form of most languages

_translations = gettext.NullTranslations()


def use_translations(translations: gettext.NullTranslations) -> None:
    """Translate with this catalog from now on. Until it is called, every message stays English."""
    global _translations
    _translations = translations


def is_english() -> bool:
    return type(_translations) is gettext.NullTranslations


def _(message: str) -> str:
    return _translations.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _translations.ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    """For a short word whose translation depends on where it stands, such as "Play" or "Back"."""
    return _translations.pgettext(context, message)


def N_(message: str) -> str:
    """Mark a constant for extraction without translating it yet. Pass it to `_` when it is shown."""
    return message
