// Other ways to put a query: in British spelling, and in the book's own terms.
import { stem, termsOf } from "./words.mjs";

const SPELLINGS = [
  [/(?<=..[iy])z(?=e|ing|a|$)/, "s"],
  [/^(behavi|col|fav|neighb|tum)or/, "$1our"],
  [/^center(s?)$/, "centre$1"],
  [/^center(ed|ing)$/, "centr$1"],
  [/^(cancel|label|model)(ed|ing)$/, "$1l$2"],
];

// The book's term, and what other books call it.
const GLOSSARY = {
  "autograd": ["autodiff", "automatic differentiation"],
  "backpropagation": ["backprop"],
  "bias": ["intercept", "constant term"],
  "calibrated": ["probabilities accurate", "probabilities reliable", "trust probabilities"],
  "chapter": ["ch"],
  "choose": ["pick", "select", "tune"],
  "collinearity": ["multicollinearity"],
  "cross-entropy": ["bce", "logloss", "nll"],
  "exercise": ["ex"],
  "feature": ["predictor", "covariate", "independent variable"],
  "figure": ["fig"],
  "flat": ["not going down", "not decreasing", "not falling", "stuck"],
  "imbalance": ["unbalanced"],
  "indicator": ["dummy variable", "dummy coding"],
  "label": ["target", "dependent variable"],
  "large": ["big", "high"],
  "learning rate": ["step size", "lr"],
  "loss": ["cost function", "loss function", "objective function"],
  "maximum likelihood": ["mle"],
  "minibatch": ["mini batch"],
  "newton": ["irls", "newton raphson"],
  "rises": ["going up", "goes up", "increasing"],
  "scikit-learn": ["sklearn"],
  "separation": ["perfect separation", "linearly separable"],
  "sigmoid": ["logistic function", "expit"],
  "slope": ["derivative"],
  "softmax": ["multiclass", "multi class", "multinomial"],
  "squared error": ["mse"],
  "standardise": ["normalise", "normalisation", "feature scaling"],
  "threshold": ["cutoff", "cut off"],
  "weight": ["coefficient", "parameter"],
};

const british = (word) => SPELLINGS.reduce((spelt, rule) => spelt.replace(...rule), word);

// Each wording is a list of terms. The first is the query as it was typed.
export function wordings(query) {
  const typed = termsOf(query);
  const respelt = typed.map(british);
  const all = [typed, respelt];
  for (const [ours, others] of Object.entries(GLOSSARY)) {
    for (const theirs of others.map(termsOf)) {
      const standsAt = (start) =>
        theirs.every((word, index) => stem(word) === stem(respelt[start + index] ?? ""));
      const start = respelt.findIndex((_, index) => standsAt(index));
      if (start >= 0) all.push(respelt.toSpliced(start, theirs.length, ...termsOf(ours)));
    }
  }
  return [...new Map(all.map((terms) => [terms.join(" "), [...new Set(terms)]])).values()];
}
