// Language and theme: the browser's own until the person chooses. Nothing else is kept in the browser.

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

export const isChinese = () => (localStorage.getItem("language") ?? navigator.language).startsWith("zh");
export const isDark = () => (localStorage.getItem("theme") ?? (prefersDark.matches && "dark")) === "dark";

export function prefer(name, value) {
  localStorage.setItem(name, value);
  applyPreferences();
}

export function applyPreferences() {
  document.documentElement.lang = isChinese() ? "zh-CN" : "en";
  document.documentElement.dataset.theme = isDark() ? "dark" : "light";
}

prefersDark.addEventListener("change", applyPreferences);
