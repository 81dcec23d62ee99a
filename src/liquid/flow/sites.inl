// Loops over the nodes of a grid's lines. Included after lanes.inl.

/// A vector of neighbouring nodes, and where those above and below it are.
struct Site {
  std::ptrdiff_t at, up, down;
  int lane;  ///< Of the first, within its line.
};

template <class Visit>
HWY_INLINE void each_site(const Lines& lines, std::size_t line, const Visit& visit) {
  const Link link = lines.links[line];
  const std::ptrdiff_t at = Lines::node(line);
  for (int lane = 0; lane < kTile; lane += kWidth) {
    visit(Site{at + lane, static_cast<std::ptrdiff_t>(link.up) + lane,
               static_cast<std::ptrdiff_t>(link.down) + lane, lane});
  }
}

/// Calls `visit(line)` for every line, on the team's threads.
template <class Visit>
void each_line(Team& team, const Lines& lines, const Visit& visit) {
  team.each(lines.chunks(), Lines::kLeastShared, [&](std::size_t chunk, int /*worker*/) HWY_ATTR {
    // A copy, whose pointers then stay in registers.
    const Visit local = visit;
    const std::size_t end = std::min(lines.size(), (chunk + 1) * Lines::kChunk);
    for (std::size_t line = chunk * Lines::kChunk; line < end; ++line) local(line);
  });
}

/// Calls `visit(Site)` for every node.
template <class Visit>
void each_node(Team& team, const Lines& lines, const Visit& visit) {
  each_line(team, lines,
            [&lines, visit](std::size_t line) HWY_ATTR { each_site(lines, line, visit); });
}

/// A value at each of a node's neighbours, or on each of its links to them.
struct Around {
  Real left, right, down, up;
};

HWY_API Around neighbours(const float* plane, const Site& site) {
  return {load(plane + site.at - 1), load(plane + site.at + 1), load(plane + site.down),
          load(plane + site.up)};
}

/// A link's value is kept with the node at its left or lower end.
HWY_API Around links(const float* across, const float* upward, const Site& site) {
  return {load(across + site.at - 1), load(across + site.at), load(upward + site.down),
          load(upward + site.at)};
}

HWY_API Around operator*(const Around& a, const Around& b) {
  return {a.left * b.left, a.right * b.right, a.down * b.down, a.up * b.up};
}
HWY_API Real total(const Around& a) { return (a.left + a.right) + (a.down + a.up); }

/// Applies `f` in each of the four directions.
template <class F, class... Args>
HWY_INLINE Around each_way(const F& f, const Args&... args) {
  return {f(args.left...), f(args.right...), f(args.down...), f(args.up...)};
}
