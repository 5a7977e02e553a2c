import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from playwright.sync_api import expect

from lib.data.builtin import simulate
from tests.harness import ROOT, Server, open_link, settled

DOSES = "dose;cured\n1,0;no\n2,0;no\n3,0;yes\n4,0;no\n5,0;yes\n6,0;yes\n7,0;\n"
PREDICTIONS = "y_true,y_prob\n1,.99\n0,.02\n1,.97\n1,.04\n0,.01\n0,.95\n1,.9\n0,.1"


def upload(page, text, name="trial.csv"):
    content = text if isinstance(text, bytes) else text.encode()
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/csv", "buffer": content})


def large_table(n, separator=","):
    features, y = simulate(np.random.default_rng(0), np.array([1, -2, 0.5]), (n,))
    table = pd.DataFrame({"secret": features[:, 0] * 30 + 100, "b": features[:, 1], "y": y.astype(int)})
    return table, table.to_csv(index=False, sep=separator)


def download(page):
    with page.expect_download() as pending:
        page.get_by_role("button", name="Download every row").click()
    return pd.read_csv(pending.value.path())


def expect_account(page, text):
    expect(page.locator(".account")).to_contain_text(text)


def expect_coefficient(page, text):
    if not page.locator("details[open]", has_text="Coefficients and").count():
        page.get_by_text("Coefficients and standard errors").click()
    expect(page.get_by_role("cell", name=text, exact=True).first).to_be_visible()


def choose(page, name, label):
    page.locator(f'select[data-key="{name}"]').select_option(label=label)


@pytest.fixture
def doses(page, visit):
    visit("your-data")
    upload(page, DOSES)
    expect_account(page, "trial.csv: 6 rows used")


def test_a_file_that_fails_leaves_the_earlier_results_and_says_so(page, doses):
    upload(page, b"PK\x03\x04", "book.xlsx")
    expect(page.locator(".problem")).to_contain_text("CSV")
    upload(page, DOSES + "8,0;pending", "later.csv")
    expect(page.locator(".problem")).to_contain_text("“pending” in row 9")
    for _ in range(2):
        expect(page.get_by_text("The results below are for the earlier file, “trial.csv”.")).to_be_visible()
        assert download(page)["row"].tolist() == [2, 3, 4, 5, 6, 7]
        page.reload()
    page.get_by_role("button", name="Leave out row 9").click()
    expect_account(page, "later.csv: 6 rows used")
    expect_coefficient(page, "1.214")
    expect(page.get_by_text("The results below are for")).to_have_count(0)


def test_removing_a_file_removes_its_error_and_its_results(page, doses):
    upload(page, "y\n1\n0", "one.csv")
    expect(page.locator(".problem")).to_contain_text("one column")
    page.get_by_role("button", name="Remove").click()
    expect(page.locator(".problem")).to_have_count(0)
    expect(page.get_by_label("Outcome")).to_have_value("cured")
    page.get_by_role("button", name="Remove").click()
    expect_account(page, "O-ring")
    assert "cured" not in page.content() + page.evaluate("JSON.stringify(sessionStorage)")


def test_the_file_and_the_choices_outlive_a_lesson_and_a_reload(page, doses):
    choose(page, "positive", "no")
    expect_account(page, "“cured” is “no”")
    page.locator(".brand").click()
    page.locator(".step").first.wait_for()
    for come_back in (page.go_back, page.reload):
        come_back()
        expect_account(page, "“cured” is “no”")
        expect_coefficient(page, "−1.214")


def test_a_file_that_a_reload_loses_is_asked_for_again(page, visit):
    text = large_table(150_000)[1]
    visit("your-data")
    upload(page, text)
    expect_account(page, "150,000 rows used")
    expect(page.get_by_text("reload or close the tab")).to_be_visible()
    choose(page, "positive", "0")
    page.reload()
    expect(page.locator(".problem")).to_contain_text("“trial.csv” was too large")
    expect(page.locator(".account")).to_have_count(0)
    upload(page, text)
    expect_account(page, "“y” is “0”")


@pytest.mark.app_only
def test_a_restart_of_the_server_loses_nothing(page):
    with Server() as server:
        open_link(page, server, "your-data")
        upload(page, DOSES)
        expect_account(page, "trial.csv")
        page.locator("[data-routed]").wait_for()
        server.stop()
        choose(page, "positive", "no")
        page.get_by_role("button", name="Try again").wait_for()
        server.start()
        page.get_by_role("button", name="Try again").click()
        expect_account(page, "“cured” is “no”")
        expect_coefficient(page, "−1.214")


def test_a_file_over_the_limit_is_refused(page, doses, tmp_path):
    (big := tmp_path / "big.csv").write_bytes(b"1,0\n" * 7_000_000)
    page.locator("input[type=file]").set_input_files(big)
    expect(page.locator(".problem")).to_contain_text("“big.csv” was not read. It is larger than 25 MB")
    expect_account(page, "trial.csv")


def test_the_reading_is_asked_about_and_can_be_changed(page, visit):
    visit("your-data")
    upload(page, DOSES.replace("dose", "größe").replace(",0", ",000").encode("cp1252"))
    page.get_by_role("button", name="Decimal point").click()
    expect_account(page, "trial.csv")
    expect_coefficient(page, "0.001214")
    page.get_by_text("How the file was read").click()
    expect(page.get_by_role("columnheader", name="größe")).to_be_visible()
    choose(page, "decimal", "Comma")
    expect_coefficient(page, "1.214")


def test_a_long_paste_is_read_whole(new_page, server):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    open_link(page, server, "your-data")
    page.evaluate("text => navigator.clipboard.writeText(text)", large_table(40_000, "\t")[1])
    page.get_by_label("Paste cells").press("ControlOrMeta+v")
    expect_account(page, "pasted cells: 40,000 rows used")


def test_the_temperature_moves_log_loss_and_not_accuracy(page, visit):
    visit("your-data")
    upload(page, PREDICTIONS)
    expect(page.locator(".verdict")).to_contain_text("do not beat the base rate")
    figure = settled(page)
    log_loss, accuracy = (figure.locator(f'[data-slot="{name}-0"]') for name in ("log-loss", "accuracy"))
    expect(log_loss).to_have_text("0.812")
    figure.get_by_role("slider").press("End")
    z, y = np.log([99, 2 / 98, 97 / 3, 4 / 96, 1 / 99, 19, 9, 1 / 9]), np.array([1, 0, 1, 1, 0, 0, 1, 0])
    expect(log_loss).to_have_text(f"{np.logaddexp(0, (1 - 2 * y) * z / 10).mean():.4g}")
    expect(accuracy).to_have_text("75.0%")


def test_the_surfaces_follow_the_chosen_feature(page, visit):
    visit("your-data")
    upload(page, large_table(200)[1])
    expect_account(page, "200 rows used")
    page.get_by_text("The two cost surfaces").click()
    expect(page.get_by_text("A model of secret alone").first).to_be_visible()
    choose(page, "surface", "b")
    expect(page.get_by_text("A model of b alone").first).to_be_visible()


@pytest.mark.parametrize("text", [DOSES.replace(",", ".").replace(";", ","), PREDICTIONS], ids=["fit", "score"])
def test_names_stay_text(page, visit, text):
    name = "=<a href=//x.example><img src=/i></a> **b** $x$ [[note]] &lt;"
    visit("your-data")
    upload(page, text.replace("dose", f'"{name}"').replace("y_prob", f'"{name}"'), "<img src=x>.csv")
    expect_account(page, "<img src=x>.csv")
    expect(settled(page)).to_contain_text(name[:39])
    expect(page.locator(".your-data :is(a, img)")).to_have_count(0)
    assert not any(column.startswith("=") for column in download(page).columns)


def test_on_a_phone_numbers_are_whole_and_a_message_is_in_sight(new_page, server):
    page = new_page(375, 667)
    open_link(page, server, "your-data")
    table = large_table(200)[0].assign(**{f"feature {j}": np.arange(200) % (j + 3) for j in range(8)})
    upload(page, table.to_csv(index=False) + "lost" + ",1" * 10)
    expect(page.get_by_role("button", name="Leave out row 202")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Leave out row 202").click()
    expect_account(page, "200 rows used")
    for title in ("Coefficients and", "Scores, in-sample"):
        page.get_by_text(title).click()
    page.get_by_role("table", name="Cross-validated").wait_for()
    overflowing = "all => all.filter((node) => node.scrollWidth > node.clientWidth).length"
    assert page.locator("[data-part=results] .scrolls, .your-data").evaluate_all(overflowing) == 0


@pytest.mark.site_only
def test_on_the_site_the_file_never_leaves_the_device(page, visit):
    sent = []
    page.context.on("request", lambda request: sent.append((request.method, "?" in request.url)))
    page.on("websocket", sent.append)
    visit("your-data")
    upload(page, DOSES)
    expect_account(page, "trial.csv")
    expect(page.get_by_text("never leaves this device")).to_be_visible()
    assert set(sent) == {("GET", False)}


@pytest.mark.app_only
def test_an_upload_is_exact_and_private(new_page):
    table, text = large_table(60_000)
    with Server(PYTHONPATH=str(ROOT / "tests/hosts/spy")) as server:
        page, other = new_page(), new_page()
        open_link(page, server, "your-data")
        before = server.log
        upload(page, text)
        expect_account(page, "60,000 rows used")
        expected = sm.Logit(table["y"], sm.add_constant(table[["secret", "b"]])).fit(disp=0).predict()
        np.testing.assert_allclose(download(page)["p (cross-entropy)"], expected, rtol=1e-8)
        assert server.log == before and page.url.endswith("/your-data")
        open_link(other, server, "your-data")
        assert "secret" not in other.content()
