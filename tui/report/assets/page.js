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

// A browser may refuse the clipboard to a mailed page. The text is then left selected, to copy by hand.
async function copy(button) {
  const pre = button.closest(".code").querySelector("pre");
  for (const other of document.querySelectorAll(".copy")) other.textContent = "Copy";
  try {
    await navigator.clipboard.writeText(pre.textContent);
    button.textContent = "Copied";
  } catch {
    getSelection().selectAllChildren(pre);
    button.textContent = "Selected";
  }
}

document.querySelectorAll(".trial").forEach(wire);

for (const button of document.querySelectorAll(".copy")) button.addEventListener("click", () => copy(button));

document.getElementById("key")?.addEventListener("change", (event) => {
  document.querySelectorAll(".keyed").forEach((keyed, i) => {
    keyed.hidden = i !== event.target.selectedIndex;
  });
});

for (const control of document.querySelectorAll(".control")) control.hidden = false;
