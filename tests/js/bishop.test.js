import assert from "node:assert/strict";
import { test } from "node:test";
import { latexInBishop, plainInBishop } from "../../static/js/ui/bishop.js";

test("symbols in plain text change, once, and words do not", () => {
  for (const [own, bishop] of [
    ["α (y·f − 1 + ξ) = 0", "aₙ (tₙyₙ − 1 + ξ) = 0"],
    ["f(x) = Σ αᵢyᵢ k(xᵢ, x) + b", "y(x) = Σ aₙtₙ k(xₙ, x) + b"],
    ["α₂ + y₂(E₁ − E₂) / η", "a₂ + t₂(E₁ − E₂) / η"],
    ["w ← w + η·Δα·y·z", "w ← w + η·Δaₙtₙ·z"],
    ["|t − f| ≤ ε, if half of it fits", "|t − y| ≤ ε, if half of it fits"],
  ]) {
    assert.equal(plainInBishop(own), bishop);
    assert.equal(plainInBishop(bishop), bishop);
  }
});

test("the user's own names stay as they are", () => {
  const names = [["TNF-α", "age"], "sex", ["f", "m"]];
  for (const text of ["TNF-α", "f against m"]) assert.equal(plainInBishop(text, names), text);
  assert.equal(plainInBishop("α = 0 for half of them", names), "aₙ = 0 for half of them");
});

test("letters in LaTeX change, and commands and words do not", () => {
  const own = String.raw`\begin{aligned}\sum_{i,j}\alpha_i y_j f_\text{limit} \xi \infty/n\end{aligned}`;
  const bishop = String.raw`\begin{aligned}\sum_{n,m} a _n t_m y_\text{limit} \xi \infty/N\end{aligned}`;
  assert.equal(latexInBishop(own), bishop);
});
