// The exact solution of dv/dt = a - k v over a time in which a and k are constant.
#pragma once

#include "expr/math.hpp"

namespace virga::particles {

/// After the time, the velocity is v * keep + a * coast, and the travel v * coast + a * drift.
template <class Number>
struct Response {
  Number keep, coast, drift;
};

inline double evaluate(expr::Op op, double x) { return expr::compute(op, {x}); }
inline expr::Expr evaluate(expr::Op op, expr::Expr x) { return expr::make(op, {x}); }

/// For the graph, and for the host when it sums up a history.
template <class Number>
Response<Number> respond(Number drag, Number time) {
  const Number z = drag * time;
  const Number part = evaluate(expr::Op::Coast, z);
  return {1 - z * part, time * part, time * time * evaluate(expr::Op::Drift, z)};
}

}  // namespace virga::particles
