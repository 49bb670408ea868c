"""The errors that callers catch."""


class MosaicError(Exception):
    """The base of every error."""


class ConfigError(MosaicError, ValueError):
    """A setting is invalid."""


class MissingExtraError(ConfigError, ImportError):
    """A feature was used without the packages that it needs."""


class MessageError(MosaicError, ValueError):
    """A message is malformed."""


class BudgetError(MosaicError):
    """What must stay verbatim does not fit in `max_tokens`."""


class SummaryError(MosaicError):
    """The summariser's reply is not a usable summary."""


class ArchiveError(MosaicError):
    """The archive cannot be opened or written, or lacks what was asked for."""


class FormatError(MosaicError, ValueError):
    """A file is not a conversation that mosaic can read."""


class ModelError(MosaicError):
    """A model call failed, or its reply is incomplete."""


class ContextOverflowError(ModelError):
    """The prompt is larger than the model's window. A fold retries with smaller pieces."""
