"""A match at one revision, as an immutable value. The modules beside this one turn it into the next."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from django.utils.translation import gettext as _
from msgspec import Struct, field, structs

from games import engine
from games.accounts.avatars import FACES
from games.bots import CHARACTERS, Character, Level
from games.engine.slap_race import Reaction
from games.matches.domain import credit
from games.matches.domain.policy import Policy

Status = Literal["waiting", "playing", "finished", "abandoned"]
Pace = Literal["live", "async"]
Visibility = Literal["private", "group", "public"]

PHRASES_KEPT_FOR = timedelta(seconds=15)
MOST_AT_A_DEVICE = 4  # One for each edge of the screen.
MORE_TIME = 3  # Times the usual.
USUAL_HEAD_START_MS = 600
NO_SEAT = -1  # In the receipt of a change that is no action.


class Options(Struct, frozen=True):
    """What the host chose."""

    capacity: int = 4
    pace: Pace = "live"
    bot_delay_ms: int = 450  # A bot's pause after a plain card.
    live_turn_seconds: int | None = 30
    async_turn_seconds: int | None = 86_400
    visibility: Visibility = "private"
    rated: bool = False
    rules: engine.Rules = field(default_factory=engine.Rules)

    @property
    def turn_seconds(self) -> int | None:
        return self.live_turn_seconds if self.pace == "live" else self.async_turn_seconds


class Banked(Struct, frozen=True):
    """One try at banking a reaction time. With no reaction, it is a miss."""

    attempt: str
    cued_at: datetime
    jumped: bool = False
    reaction: Reaction | None = None


class Seat(Struct, frozen=True):
    player: int | None
    name: str  # Empty for a bot, or a deleted player.
    avatar: str
    bot: Level | None = None  # The level of a bot that has had the seat from the start.
    joined_at: int = 0  # The version at which a latecomer took it over from a bot.
    left_at: int | None = None
    covered: bool = False
    head_start_ms: int = 0
    bank: tuple[Banked, ...] = ()  # Oldest first.
    earlier_wins: int = 0  # In the matches that this one is a rematch of.
    former_number: int | None = None  # In a rematch, its number in the match before.
    device: str = ""  # The same for people who sat down at one browser.
    has_no_clock: bool = False  # A little player's.
    has_more_time: bool = False
    usual_head_start_ms: int = 0  # From their group's adult. It is theirs at any table that is not rated.
    card_back: str = ""
    table_color: str = ""

    @property
    def character(self) -> Character | None:
        """A bot with one of the cast's faces has that one's habits."""
        return CHARACTERS.get(self.avatar) if self.bot else None

    @property
    def shown_name(self) -> str:
        """A bot goes by its animal, in each reader's language."""
        return str(FACES[self.avatar]) if self.bot else self.name or _("Former player")

    @property
    def occupant(self) -> str:
        """Names it in a form. Its number changes as others come and go before the deal."""
        return f"bot-{self.avatar}" if self.bot else f"player-{self.player}"

    @property
    def person(self) -> int | None:
        """The player whose seat this still is."""
        return self.player if self.left_at is None else None


class SaidPhrase(Struct, frozen=True):
    revision: int
    player: int
    seat: int
    phrase: str
    at: datetime


class SlapRound(Struct, frozen=True):
    opened_at: datetime
    bots_done_at: datetime
    awaited: frozenset[int]  # Timed people who have yet to slap.
    jumped: frozenset[int]  # Those who slapped just before the opening.
    reactions: dict[int, Reaction | None]


class Table(Struct, frozen=True, kw_only=True):
    id: str
    code: str
    options: Options
    seats: tuple[Seat, ...]
    owner: int | None  # Hosts whenever they are there. At a table with no host, its organiser.
    host: int | None
    status: Status = "waiting"
    revision: int = 0
    void: bool = False  # A moderator has cancelled its result.

    deal: engine.Deal | None = None
    moves: tuple[engine.Move, ...] = ()
    game: engine.State | None = None
    receipts: frozenset[tuple[int, int]] = frozenset()  # A seat and the digest of an accepted action's id.
    slap_round: SlapRound | None = None
    said: tuple[SaidPhrase, ...] = ()  # Only the latest phrases.

    created_at: datetime
    started_at: datetime | None = None
    ended_at: datetime | None = None
    touched_at: datetime  # When a person last changed anything.
    waiting_since: datetime  # When the turn's clock, or a bot's pause, began.
    round_closed_at: datetime | None = None
    paused_at: datetime | None = None
    choosing_until: datetime | None = None  # A person has a card's choices open, so the bots wait.
    deserted_since: datetime | None = None  # At live pace, since when no uncovered person is present.

    away_since: datetime | None = None  # With no turn clock, since when the player on turn has been away.
    group: int | None = None  # Only its members may sit here.
    removed: tuple[int, ...] = ()  # Players who need the code to come back.
    watchers: tuple[int, ...] = ()  # Those who have given its code to watch.
    deals_at: datetime | None = None  # For quick play: when bots take the free seats.
    event: int | None = None  # The id of whatever dealt it along with other tables.
    policy: Policy = Policy()
    ends_at: datetime | None = None  # When its event calls time.
    begins_at: datetime | None = None  # While a dealt table waits for its players: until when.
    not_arrived: tuple[int, ...] = ()  # Those who were dealt in, and have never come.
    paused_by_organiser: bool = False  # Then nobody at the table can end the pause.

    held_by: int | None = None  # The event that last paused it or set its end. It need not have dealt it.
    former_dealer: int | None = None  # In a rematch, the dealer's seat in the match before.
    expected: tuple[int, ...] = ()  # In a rematch, the players whose seats are kept for them.
    rematch: str | None = None
    rematch_of: str | None = None

    @property
    def version(self) -> int:
        return len(self.moves)

    @property
    def has_ended(self) -> bool:
        return self.status in ("finished", "abandoned")

    @property
    def is_live(self) -> bool:
        return self.options.pace == "live"

    @property
    def is_stopped(self) -> bool:
        """Nobody may take a turn, and no turn's clock runs."""
        return self.paused_at is not None or self.begins_at is not None

    @property
    def turn_seconds(self) -> int | None:
        """One player's need sets the whole table's live clock, so that the clock singles nobody out.

        Among strangers, and where a rating or a rank is at stake, the clock is never off.
        """
        seconds, seats = self.options.turn_seconds, [seat for seat in self.seats if seat.person is not None]
        if seconds is None or not self.is_live:
            return seconds
        is_serious = self.options.visibility == "public" or self.options.rated or self.policy.times_every_turn
        if not is_serious and any(seat.has_no_clock for seat in seats):
            return None
        return seconds * (MORE_TIME if any(seat.has_more_time for seat in seats) else 1)

    @property
    def people(self) -> list[int]:
        return [seat.player for seat in self.seats if seat.player is not None and seat.left_at is None]

    @property
    def devices(self) -> int:
        """How many the people here are playing at."""
        return len({seat.device or seat.person for seat in self.seats if seat.person is not None})

    @property
    def state(self) -> engine.State:
        """The game, for code that runs only after the deal."""
        if self.game is None:
            raise LookupError(f"Match {self.id} has not been dealt.")
        return self.game

    @property
    def free_seats(self) -> int:
        return self.options.capacity - len(self.seats) - len(self.expected)

    @property
    def own_winner(self) -> int | None:
        """The seat that is credited with the win. None if a bot won in the place of someone who had gone."""
        number = self.game.winner if self.game else None
        if number is None or self.seats[number].left_at is not None:
            return None
        if credit.ended_on_an_unmarked_cover(self.moves, number):
            return None
        return number if self.seats[number].bot or self.was_played(number) else None

    def was_played(self, number: int) -> bool:
        """Whether this seat was its player's. Any other counts as a bot's."""
        seat = self.seats[number]
        seated = {each.player for each in self.seats}
        # A player who has been deleted is None in their seat, but not in `not_arrived`.
        absent = {each if each in seated else None for each in self.not_arrived}
        has_come = seat.bot is None and seat.player not in absent
        return credit.was_played(
            self.moves, number, has_come=has_come, joined_at=seat.joined_at, left_at=seat.left_at
        )

    def counts_for(self, number: int) -> bool:
        """Whether the result goes on its player's record. Walking out of a rated match is always a loss."""
        return self.was_played(number) or (self.options.rated and self.seats[number].bot is None)

    def walked_out(self, number: int) -> bool:
        """By pressing Leave, or by staying away."""
        return self.seats[number].left_at is not None or not self.was_played(number)

    @property
    def won_by_stand_in(self) -> bool:
        return self.game is not None and self.game.winner != self.own_winner

    def replay(self) -> list[engine.State]:
        """The game at each version. Empty before the deal."""
        return list(engine.positions(self.deal, self.moves)) if self.deal else []

    def wins(self, number: int) -> int:
        """The running score across rematches."""
        return self.seats[number].earlier_wins + (self.own_winner == number)

    def seat_of(self, player: int | None, *, even_if_left: bool = False) -> int | None:
        for number, seat in enumerate(self.seats):
            if seat.player == player and player is not None and (even_if_left or seat.left_at is None):
                return number
        return None

    def replace(self, **changes: object) -> "Table":
        return structs.replace(self, **changes)

    def with_seat(self, number: int, **changes: object) -> "Table":
        changed = structs.replace(self.seats[number], **changes)
        return self.replace(seats=(*self.seats[:number], changed, *self.seats[number + 1 :]))


class Moment(NamedTuple):
    """The context of a change: the time, chance, and who is present."""

    now: datetime
    chance: engine.Chance
    up_since: datetime  # When this server process started.
    present: frozenset[int]
    able_to_slap: frozenset[int]  # Those present with scripts running, less any who chose "slap for me".
    stray_slaps: Mapping[int, datetime]  # Each player's last slap outside a round.
    is_busy: bool = False  # Hard bots then play as medium ones.
