// Marks the ops of the clicked op's source line, and scrolls the other graph to the nearest line.
addEventListener("click", ({ target }) => {
  const clicked = target.closest("li");
  if (!clicked) return;
  const line = (row) => Number(row.lastElementChild.textContent);
  const distance = (row) => Math.abs(line(row) - line(clicked));
  for (const graph of clicked.closest(".pair").querySelectorAll(".graph")) {
    const rows = [...graph.querySelectorAll("li")];
    rows.forEach((row) => row.classList.toggle("found", distance(row) === 0));
    if (graph.contains(clicked) || rows.length === 0) continue;
    const nearest = rows.reduce((best, row) => (distance(row) < distance(best) ? row : best));
    graph.scrollTop += nearest.getBoundingClientRect().top - clicked.getBoundingClientRect().top;
  }
});
