import streamlit as st

from lib.web.course import link
from lib.web.lesson import figure, opening

opening(
    "Why train on log loss, and not on squared error?",
    "A classifier gives a probability *p* that the label *y* is 1, and learns by following the **gradient** (slope) "
    "of a **loss** that scores its miss. Slide *p* towards 1, where it is sure and wrong: **cross-entropy**, "
    "another name for log loss, pushes back ever harder, while **squared error** gives up.",
)
figure("overview", main=True)

st.header("Three reasons", anchor=False)
st.markdown("The core path is four short lessons. Start by meeting the two losses, then take the reasons in turn.")
link("loss-curves", "1. Start here: the two losses →")
REASONS = {
    "gradients": (
        "2. The gradient →",
        "Its gradient vanishes",
        "Squared error learns slowest where the model is most wrong.",
    ),
    "convexity": (
        "3. Convexity →",
        "It is not convex",
        "Its cost has plateaus, and sometimes a second valley to get stuck in.",
    ),
    "likelihood": (
        "4. The likelihood →",
        "It is the wrong likelihood",
        "It treats a yes-or-no label as a noisy measurement.",
    ),
}
for column, (address, (label, reason, detail)) in zip(st.columns(3, border=True), REASONS.items(), strict=True):
    with column:
        st.markdown(f"**{reason}.** {detail}")
        link(address, label)
st.markdown(
    "After that, **Go further** follows training row by row, shows the one place where squared error wins, and "
    "moves to several classes. **Practise** has a self-check and takes your own data."
)
