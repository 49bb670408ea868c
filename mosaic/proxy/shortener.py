"""Decide what goes upstream. Whatever fails here, something does."""

import hmac
import logging
import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from mosaic.compressor import AFTER_OVERFLOW, Compressor
from mosaic.config import Config
from mosaic.errors import ArchiveError, BudgetError, MosaicError
from mosaic.memory.cache import Cache
from mosaic.messages.request import SHAPES
from mosaic.notes.seal import looks_sealed
from mosaic.proxy import bodies
from mosaic.proxy.conversations import Conversation, Conversations, Sent, Size
from mosaic.proxy.filing import BranchedError, Filing
from mosaic.proxy.fronts import Fronts
from mosaic.proxy.incoming import Incoming, Reading, key_of
from mosaic.proxy.index import Place
from mosaic.proxy.records import Records
from mosaic.proxy.usage import Usage
from mosaic.result import Result

logger = logging.getLogger("mosaic")
DEFAULT_CAP = 80_000
CAP_STEP = 32_000  # the default cap moves in steps, since each change of it costs a cut
CARRY = 1.5  # times the cap: how far a failing conversation grows from its last good result
_CREDENTIALS = ("authorization", "x-api-key", "api-key", "x-goog-api-key", "chatgpt-account-id")


@dataclass
class Outgoing:
    """One request on its way. `data` is None if it goes as it came."""

    incoming: Incoming
    reading: Reading
    conversation: Conversation
    scope: str
    before: Sent | None
    cap: int
    sent: Sent | None = None
    data: bytes | None = None
    made: tuple[Compressor, Filing, Result] | None = None
    was_cut: bool = False
    usage: Usage | None = None
    # Writes that the provider need not wait for, though the client's next step must.
    chores: list[Callable[[], None]] = field(default_factory=list)


class Shortener:
    """Threads may share it. Without `max_tokens`, the cap follows each request's fixed part."""

    def __init__(
        self,
        config: Config,
        records: Records | None = None,
        *,
        memory_mb: float,
        dry_run: bool = False,
        one_user: bool = False,
    ) -> None:
        self.config, self.records, self.dry_run = config, records, dry_run
        self.conversations = Conversations()
        self._compressor = Compressor(config, memory_mb=memory_mb * 0.65)
        self._fronts = Fronts(int(memory_mb * 0.1e6))
        self._cuts, self._one_user = Cache(int(memory_mb * 0.25e6)), one_user
        self._secret, self._has_stored_secret = secrets.token_bytes(32), False
        try:
            self._fetch_secret()
        except ArchiveError as error:
            self._report(None, error, "nothing is archived until that is mended")

    def shorten(self, data: bytes, shape: str, headers: Mapping[str, str]) -> Outgoing | None:
        """None if the request is not mosaic's to change. Raises only `TooLargeError`."""
        try:
            data = bodies.unpacked(data, headers.get("content-encoding", ""))
            body = self._fronts.decoded(data, key_of(shape))
            incoming = Incoming(body, shape, headers)
            if not (isinstance(body, dict) and incoming.holds_its_history):
                return None
            out = self._joined(incoming)
            with out.conversation.lock:
                self._choose(out)
                return self._finished(out)
        except bodies.TooLargeError:
            raise
        except Exception as error:
            self._report(None, error, "the request went as it came")
            return None

    def overflowed(self, out: Outgoing) -> bool:
        """Make the request smaller, after the provider refused it. False if that cannot be done."""
        if self.dry_run or out.sent is None:
            return False
        refused = out.sent
        with out.conversation.lock:
            try:
                self._shrink(out, refused)
            except Exception as error:
                self._report(out, error, "the provider's refusal for length went to the client")
                return False
            if out.sent.tokens_out >= refused.tokens_out:
                return False
            self._finished(out)
        logger.warning("the provider refused %d tokens as too long: retrying", refused.tokens_out)
        return True

    def observe(self, out: Outgoing, usage: Usage) -> Callable[[], None] | None:
        """Learn from the provider's count, which a stream may give twice.

        Returns any write that must end before the client's next request.
        """
        write = None
        if usage.cached is not None and (out.usage is None or out.usage.cached is None):
            self.conversations.record_cached(out.conversation, usage.prompt, usage.cached)
        if out.made and (out.usage is None or usage.prompt > out.usage.prompt):
            compressor, filing, result = out.made
            if not self.dry_run or result.tokens_out == result.tokens_in:
                compressor.observe(result, usage.prompt)
            if filing.records and not filing.records.run:  # a run's requests all come here
                write = filing.store_lessons
        out.usage = usage
        return write

    def record(self, out: Outgoing) -> None:
        """Count the request as it went in the end."""
        if (sent := out.sent) is not None:
            size = Size(sent.tokens_in, sent.tokens_out, out.was_cut)
            last = Size(out.before.tokens_in, out.before.tokens_out) if out.before else Size(0, 0)
            self.conversations.record(out.conversation, size, last, out.reading.fixed)

    def _joined(self, incoming: Incoming) -> Outgoing:
        reading, scope = incoming.read(self._compressor), self._scope(incoming)
        model = str(incoming.body.get("model"))[:100]
        conversation, before, known = self.conversations.join(scope, reading.digests, model)
        cap = self.config.max_tokens or DEFAULT_CAP + reading.fixed // CAP_STEP * CAP_STEP
        out = Outgoing(incoming, reading, conversation, scope, before, cap)
        if len(reading.digests) > 1:
            self._filing(out, self.records).recall_lessons(known)
        return out

    def _fetch_secret(self) -> None:
        """All processes on one archive hash alike, even one that started while it was down."""
        if self.records and not self._has_stored_secret:
            with self.records.opened() as (_, index):
                self._secret, self._has_stored_secret = index.secret, True

    def _scope(self, incoming: Incoming) -> str:
        """One user's login is refreshed now and then, so there it says nothing."""
        with suppress(ArchiveError):
            self._fetch_secret()
        credentials = [] if self._one_user else list(map(incoming.headers.get, _CREDENTIALS))
        whose = ascii([incoming.shape, credentials]).encode()
        return hmac.digest(self._secret, whose, "sha256")[:16].hex()

    def _choose(self, out: Outgoing) -> None:
        try:
            if out.reading.error:
                raise out.reading.error
            if self.records and self.config.call_llm:
                self.records.check()  # before a summary is paid for
            self._compress(out, out.cap, self.records)
            out.conversation.trouble = ""
        except Exception as error:
            self._report(out, error, self._fall_back(out))

    def _fall_back(self, out: Outgoing) -> str:
        out.made, out.sent = None, self._carried(out)
        if out.sent is None or out.sent.tokens_out > CARRY * max(out.cap, out.reading.fixed):
            with suppress(Exception):  # the first failure is the one to report
                self._smallest(out, out.cap)
                return "the smallest valid request was sent"
        if out.sent is None:
            return "the request went as it came"
        return "the last good result was sent, with the new messages"

    def _carried(self, out: Outgoing) -> Sent | None:
        """The new messages are counted roughly, since the counter may be what failed."""
        history, before = out.incoming.parts.history, out.before
        if before is None or before.length > len(history):
            return None
        added = len(bodies.encoded(history[before.length :])) // 4
        return before._replace(
            slots=[*before.slots, *range(before.length, len(history))],
            length=len(history),
            tokens_in=before.tokens_in + added,
            tokens_out=before.tokens_out + added,
        )

    def _smallest(self, out: Outgoing, cap: int) -> None:
        """With no archive, under the lowest cap that the protected messages fit."""
        while True:
            try:
                return self._compress(out, cap, None)
            except BudgetError:
                if cap > 10**8:
                    raise
                cap += cap // 4 + 1

    def _shrink(self, out: Outgoing, refused: Sent) -> None:
        if out.made:
            compressor, filing, result = out.made
            with suppress(MosaicError, BranchedError):
                with filing.transaction:
                    result = compressor.overflowed(result)
                filing.store_lessons()
                return self._take(out, compressor, filing, result)
        self._smallest(out, int(refused.tokens_out * AFTER_OVERFLOW))

    def _filing(self, out: Outgoing, records: Records | None) -> Filing:
        lessons, digests = out.conversation.lessons, out.reading.digests
        return Filing(out.scope, self._cuts, records, lessons, digests, out.incoming.has_tools)

    def _compress(self, out: Outgoing, cap: int, records: Records | None) -> None:
        incoming, filing = out.incoming, self._filing(out, records)
        compressor = self._compressor.under(replace(self.config, max_tokens=cap, archive=filing))

        def compressed() -> Result:
            with filing.transaction:
                return compressor.compress(
                    incoming.request,
                    conversation=str(out.conversation.number),
                    shape=incoming.shape,
                    reserve=out.reading.reserve,
                    headers=incoming.headers,
                )

        try:
            result = compressed()
        except BranchedError:
            filing.afresh, filing.resumed, filing.place = True, False, None
            result = compressed()
        self._take(out, compressor, filing, result)

    def _take(self, out: Outgoing, compressor: Compressor, filing: Filing, result: Result) -> None:
        given, key = out.incoming.request, out.incoming.key
        fields = {k: v for k, v in result.request.items() if k != key and v is not given.get(k)}
        sizes = len(given[key]), result.tokens_in, result.tokens_out
        out.sent = Sent(result.slots, fields, result.headers, *sizes)
        out.made = compressor, filing, result
        out.was_cut = any(event.originals for event in result.events)
        for failure in filter(None, (event.failure for event in result.events)):
            self.conversations.record_trouble(f"the summariser failed: {failure}"[:400])
        if (records := filing.records) and (place := filing.place):
            out.conversation.archived_as = place.conversation
            if out.was_cut or records.owes_grant(place):
                out.chores.append(partial(self._open_to_search, out, records, place))

    def _open_to_search(self, out: Outgoing, records: Records, place: Place) -> None:
        try:
            records.open_to_search(place)
        except ArchiveError as error:
            self._report(out, error, "the tools may miss this conversation")

    def _finished(self, out: Outgoing) -> Outgoing:
        conversation, sent = out.conversation, out.sent
        if sent is None:
            return out
        if not self.dry_run:
            out.data = out.incoming.rewritten(sent.slots, sent.fields)
        if out.reading.digests and not out.reading.error:
            self.conversations.record_sent(conversation, out.scope + out.reading.digests[-1], sent)
        own = (SHAPES[out.incoming.shape].view(s).text for s in sent.slots if isinstance(s, dict))
        conversation.cap, conversation.notes = out.cap, next(filter(looks_sealed, own), "")
        return out

    def _report(self, out: Outgoing | None, error: Exception, outcome: str) -> None:
        expected = isinstance(error, MosaicError)
        reason = f"{error if expected else f'{type(error).__name__}: {error}'}"[:300]
        reason = reason.replace("max_tokens", "--max-tokens")  # as the user knows it here
        logger.warning("%s; %s", reason, outcome)
        self.conversations.record_trouble(f"{reason}; {outcome}")
        if out:
            out.conversation.trouble = f"{reason}; {outcome}"
