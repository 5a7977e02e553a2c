"""A class joining over plain HTTP. test_command.py runs this inside a network namespace."""

from tests.harness import COMMAND, ROOT, Server, chromium, open_link, settled, use
from tests.hosts.test_guard import admitted

with (
    Server([*COMMAND, "--classroom", "--port"], PYTHONPATH=str(ROOT / "tests/hosts/spy")) as server,
    chromium() as browser,
):
    join = f"http://192.168.77.5:{server.port}/"
    assert f"join at {join}" in server.log, server.log
    assert admitted(server, f"172.17.0.1:{server.port}") and not admitted(server, "elsewhere.example")

    teacher = browser.new_page()
    use(open_link(teacher, server, "gradients?z=-3&y=1"), "Share")
    link = teacher.get_by_label("Link", exact=True).input_value()
    assert link == f"{join}gradients?z=-3&y=1", link

    student = browser.new_page()
    student.goto(link)
    assert not student.evaluate("isSecureContext")
    use(settled(student), "Share")
    student.get_by_role("button", name="Close").click()
    notes = browser.new_page()
    notes.set_content("<input>")
    notes.get_by_role("textbox").press("Control+v")
    assert notes.get_by_role("textbox").input_value() == link

    student.goto(f"{join}your-data")
    settled(student)
    student.locator("input[type=file]").set_input_files(
        {"name": "b.csv", "mimeType": "text/csv", "buffer": b"x,y\n1,0\n2,1\n3,0\n4,1"}
    )
    student.locator(".account", has_text="4 rows").wait_for()
    assert "SPY: contact" not in server.log, server.log
