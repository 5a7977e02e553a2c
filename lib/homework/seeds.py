"""Seeds, as a link, the page and the command all read them."""

import re

DEFAULT_SEED = 1
MOST_DIGITS = 9


def read_seed(text: str) -> int:
    if not re.fullmatch(rf"\d{{1,{MOST_DIGITS}}}", text.strip()):
        raise ValueError(f"The seed must be a whole number from 0 to {'9' * MOST_DIGITS}.")
    return int(text)
