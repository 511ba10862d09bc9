import re

import pytest
from checkout import CHECKOUT


@pytest.mark.parametrize("page", ["docs/bindings.md", "bindings/python/README.md"])
def test_the_programs_print_what_their_comments_say(page, capsys):
    programs = re.findall(r"```python\n(.*?)```", (CHECKOUT / page).read_text("utf-8"), re.DOTALL)
    assert programs
    for program in programs:
        exec(program, {})
        assert capsys.readouterr().out == re.search(r"print.*  # (.*\n)", program)[1]
