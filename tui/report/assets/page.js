"use strict";

// Every figure and sentence is embedded. This only picks which to show.
function wire(trial) {
  const find = (selector) => trial.querySelector(selector);
  const slider = find("input");
  if (!slider) return;
  const stops = JSON.parse(find("script").textContent);

  function show() {
    const stop = stops[slider.value];
    slider.setAttribute("aria-valuetext", stop.subject);
    find(".dial").className = "dial " + stop.badge.outcome;
    find(".verdict").className = "verdict " + stop.badge.outcome;
    find(".verdict").textContent = stop.badge.text;
    find(".subject").textContent = stop.subject;
    find(".bar").setAttribute("width", stop.gauge);
    find(".dealt").textContent = stop.dealt;
    find(".lines").replaceChildren(...stop.lines.map(paragraph));
    for (const figure of trial.querySelectorAll("figure")) {
      const mark = stop.marks.find((mark) => mark.figure === Number(figure.dataset.id));
      figure.hidden = !mark;
      if (mark) figure.querySelector(".moving").setAttribute("d", mark.path);
    }
  }

  slider.addEventListener("input", show);
  for (const button of trial.querySelectorAll("button")) {
    button.addEventListener("click", () => {
      slider.value = button.value;
      show();
    });
  }
  show();
}

function paragraph(text) {
  const p = document.createElement("p");
  p.textContent = text;
  return p;
}

document.querySelectorAll(".trial").forEach(wire);

document.getElementById("key")?.addEventListener("change", (event) => {
  document.querySelectorAll(".keyed").forEach((keyed, i) => {
    keyed.hidden = i !== event.target.selectedIndex;
  });
});

for (const control of document.querySelectorAll(".control")) control.hidden = false;
