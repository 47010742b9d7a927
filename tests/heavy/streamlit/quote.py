"""A page that prices an order, and writes down what each run of its script was given."""

import json
import sys
import time
from pathlib import Path

import streamlit as st

PRICES = {"Apples": 2, "Pears": 3, "Quinces": 5}

st.title("Quote")
crates = st.slider("Crates", 0, 100, 10)
fruit = st.selectbox("Fruit", list(PRICES))
st.write(f"{crates} crates of {fruit} cost {crates * PRICES[fruit]}.")

with st.form("order"):
    customer = st.text_input("Customer")
    is_ordered = st.form_submit_button("Place order")
if is_ordered:
    # As a database or a model would take.
    time.sleep(1)
    st.success(f"Ordered for {customer}.")

st.dataframe({"Fruit": list(PRICES), "Price": list(PRICES.values())})

state = {"crates": crates, "fruit": fruit, "ordered": customer if is_ordered else None}
with Path(sys.argv[1]).open("a") as runs:
    runs.write(json.dumps(state) + "\n")
