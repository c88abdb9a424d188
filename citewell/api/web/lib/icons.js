// Line icons on a grid of 24. They only adorn a label, so screen readers skip them.

const PATHS = {
  ask: "M5 4h14a2 2 0 0 1 2 2v9a2 2 0 0 1-2 2h-7l-5 4v-4H5a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2ZM8 9h8M8 12.5h5",
  document: "M7 3h7l5 5v11a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2ZM14 3v5h5M9 13h6M9 17h4",
  compare: "M12 3v18M9 6H5a1 1 0 0 0-1 1v10a1 1 0 0 0 1 1h4M15 6h4a1 1 0 0 1 1 1v10a1 1 0 0 1-1 1h-4",
  ticket: "M3 6h18v4a2 2 0 0 0 0 4v4H3v-4a2 2 0 0 0 0-4ZM15 9v1M15 14v1",
  inbox: "M3 13l3-8h12l3 8v6H3ZM3 13h5l2 3h4l2-3h5",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  shield: "M12 3l8 3v6c0 4-3 7.5-8 9-5-1.5-8-5-8-9V6ZM9 12l2 2 4-4",
  folder: "M3 7a2 2 0 0 1 2-2h4l2 3h8a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2Z",
  key: "M8 12a4 4 0 1 0 0 8 4 4 0 0 0 0-8ZM11 13l9-9M17 7l3 3",
  lock: "M6 11h12v9H6ZM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8ZM5 20c1-3.5 3.5-5 7-5s6 1.5 7 5",
  theme: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16ZM12 4v16M12 9h7M12 12h8M12 15h7",
  leave: "M10 4H5v16h5M10 12h10M16 8l4 4-4 4",
  menu: "M4 7h16M4 12h16M4 17h16",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 13l4 4L19 7",
  send: "M12 19V5M6 11l6-6 6 6",
  back: "M14 6l-6 6 6 6",
  upload: "M12 15V4M8 8l4-4 4 4M4 15v5h16v-5",
  download: "M12 4v11M8 11l4 4 4-4M4 15v5h16v-5",
  sync: "M19.5 10A7.5 7.5 0 0 0 5 9M5 4v5h5M4.5 14A7.5 7.5 0 0 0 19 15M19 20v-5h-5",
};

const create = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);

export function icon(name) {
  const svg = create("svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(create("path")).setAttribute("d", PATHS[name]);
  return svg;
}
