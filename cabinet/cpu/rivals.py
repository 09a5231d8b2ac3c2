"""The ladder's rivals: CPUs with a name and a style, each about as strong as the level of its rung."""

from dataclasses import dataclass

from cabinet.clock import MS
from cabinet.cpu.levels import SKILLS, Skill, Style
from cabinet.i18n import N_, _
from cabinet.settings.game import RuleSettings


@dataclass(frozen=True, slots=True)
class Rival:
    id: str  # as in `selfplay --players` and in replays
    level: str  # what it counts as, for ratings and boards
    skill: Skill
    _name: str
    _description: str

    @property
    def name(self) -> str:
        return _(self._name)

    @property
    def description(self) -> str:
        return _(self._description)

    def skill_at(self, rules: RuleSettings) -> Skill:
        """California has no runs to build or block, so there a rival with such a style plays as its level."""
        return SKILLS[self.level] if self.skill.style and rules.game == "california" else self.skill


RIVALS = (  # from the lowest rung up
    Rival(
        "pip",
        "easy",
        Skill(1340 * MS, strategy_rate=0.0, slip_rate=0.4),
        N_("Pip"),
        N_("A rabbit who leaps before she looks"),
    ),
    Rival(
        "bruno",
        "medium",
        Skill(1850 * MS, strategy_rate=1.0, slip_rate=0.02, style=Style.BLOCKS, style_factor=0.4),
        N_("Bruno"),
        N_("A bear who gets in your way"),
    ),
    Rival(
        "octavia",
        "hard",
        Skill(950 * MS, strategy_rate=1.0, slip_rate=0.02, style=Style.CHAINS, style_factor=0.3),
        N_("Octavia"),
        N_("An octopus who plays in long chains"),
    ),
    Rival(
        "volt",
        "expert",
        Skill(440 * MS, strategy_rate=1.0, slip_rate=0.0),
        N_("Volt"),
        N_("A robot who never slips"),
    ),
)
RIVALS_BY_ID = {rival.id: rival for rival in RIVALS}
