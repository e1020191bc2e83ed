"""What the library raises and warns of. Only the command line turns these into exit statuses."""

import warnings


class CcaError(Exception):
    """Base of every error raised on purpose. The message is one line: the place, the cause and the fix."""


class InputError(CcaError):
    """A paper, records file, dataset, scheme, lexicon or model folder cannot be read."""


class UsageError(CcaError):
    """The call asks for something that cannot be done, whatever the input holds."""


class CcaWarning(UserWarning):
    """The work went on, but its result may not be what the caller expects."""


def warn(message: str) -> None:
    warnings.warn(message, CcaWarning, stacklevel=3)
