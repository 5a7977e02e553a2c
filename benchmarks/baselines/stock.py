"""The page that first visits are compared with: stock Streamlit with one Plotly chart."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

p = np.linspace(0.001, 0.999, 300)
st.title("Cross-entropy and squared error")
st.plotly_chart(go.Figure([go.Scatter(x=p, y=-np.log(p)), go.Scatter(x=p, y=(1 - p) ** 2)]))
