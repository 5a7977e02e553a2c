import re

import pytest

from lib.hosts.client_script import joined

ENTRIES = ["hosts/app.js", "saved.js", "hosts/notebook.js", "hosts/notebook-entry.js"]


@pytest.mark.parametrize("entry", ENTRIES)
def test_every_import_is_of_a_kind_that_is_joined_and_names_something_exported(entry):
    script, exported = joined(entry), {}
    *enclosed, last = re.split(r'^\$modules\["(.*?)"\] = \{(.*?)\};\n\}\n', script, flags=re.MULTILINE)
    assert not re.search(r"^import\b", script, re.MULTILINE)
    modules = [*zip(enclosed[::3], enclosed[1::3], enclosed[2::3], strict=True), (last, entry, "")]
    for source, name, exports in modules:
        assert name == entry or not re.search(r"^export\b", source, re.MULTILINE), name
        for names, path in re.findall(r'const \{(.*?)\} = \$modules\["(.*?)"\]', source):
            assert set(re.findall(r"\w+", names)) <= exported[path], (name, path)
        exported[name] = set(re.findall(r"\w+", exports))


def test_the_saved_script_can_stand_inside_a_page():
    assert not re.search(r"</script|<!--", joined("saved.js"), re.IGNORECASE)
