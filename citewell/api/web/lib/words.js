// Both languages stand side by side where they are used, so neither can go missing.

import { isChinese } from "./preferences.js";

export const t = (english, chinese) => (isChinese() ? chinese : english);

export const languageOf = (text) => (/\p{Script=Han}/u.test(text) ? "zh" : "en");

const locale = () => t(navigator.language.startsWith("en") ? navigator.language : "en", "zh-CN");

/** A date with no time is the same day in every time zone. */
export const day = (iso) => new Date(iso).toLocaleDateString(locale(), { dateStyle: "medium", timeZone: "UTC" });
export const moment = (iso) => new Date(iso).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" });

export const count = (n, noun, chinese) => t(`${n} ${noun}${n === 1 ? "" : "s"}`, `${n} ${chinese}`);
export const joined = (...parts) => parts.filter(Boolean).join(" · ");
export const pageNumber = (page) => page && t(`page ${page}`, `第 ${page} 页`);

// The API's own values: in English, in Chinese, and the tone of their badge.
const TERMS = {
  in_force: ["In force", "现行", "good"],
  superseded: ["Superseded", "已被取代", "warn"],
  upcoming: ["Upcoming", "尚未生效", "info"],
  draft: ["Draft", "草案"],

  policy: ["Policy", "制度"],
  fault: ["Faults", "故障"],
  manual: ["Manual", "手册"],
  faq: ["FAQ", "常见问题"],
  general: ["General", "一般文件"],

  added: ["Added", "新增", "good"],
  removed: ["Removed", "删除", "bad"],
  changed: ["Changed", "修改", "warn"],
  renumbered: ["Renumbered", "编号调整", "info"],
  updated: ["Updated", "更新"],
  unchanged: ["Unchanged", "未变"],
  failed: ["Failed", "失败", "bad"],
  held: ["Held", "暂缓", "warn"],
  skipped: ["Skipped", "跳过"],
  doubts: ["In doubt", "存疑", "info"],

  answered: ["Answered", "已回答", "good"],
  not_found: ["Not in the documents", "文件中未找到", "warn"],
  small_talk: ["Small talk", "闲聊"],
  needs_input: ["Needs more detail", "需要补充信息", "info"],
  needs_confirmation: ["Needs confirmation", "需要确认", "info"],
  handed_off: ["Passed to support", "已转人工", "info"],
  withheld: ["Withheld", "无权查看", "warn"],

  open: ["Open", "待处理", "info"],
  in_progress: ["In progress", "处理中", "warn"],
  resolved: ["Resolved", "已解决", "good"],
  closed: ["Closed", "已关闭"],
  low: ["Low", "低"],
  normal: ["Normal", "普通"],
  high: ["Urgent", "紧急", "bad"],
  me: ["One person", "本人"],
  team: ["A team", "团队"],
  everyone: ["Everyone", "所有人"],
  hardware: ["Hardware", "硬件"],
  printer: ["Printer", "打印机"],
  network: ["Network", "网络"],
  software: ["Software", "软件"],
  account: ["Account", "账号"],
  facilities: ["Facilities", "办公设施"],
  equipment: ["Equipment", "生产设备"],
  other: ["Other", "其他"],

  unanswered: ["Unanswered", "未能回答", "warn"],
  doubtful: ["Doubtful", "把握不足", "info"],
  disliked: ["Marked wrong", "被指有误", "bad"],
  corrected: ["Corrected", "已更正", "warn"],
  erased: ["Erased", "已清除"],

  answer: ["Answer", "回答"],
  search: ["Search", "检索"],
  fetch: ["Reading", "阅读"],
  download: ["Download", "下载"],
  diff: ["Comparison", "版本对比"],
  list: ["Listing", "文件列表"],
  ticket: ["Ticket", "工单"],
  action: ["Action", "操作"],
  review: ["Review", "复核"],
  ingest: ["Sync", "同步"],
  upload: ["Upload", "上传"],
  token: ["Token", "令牌"],
  sign_in: ["Sign-in", "登录"],
  audit: ["Audit", "审计"],

  office: ["Office", "办公地点"],
  grade: ["Grade", "职级"],
  device: ["Device", "设备"],
};

export const term = (value) => (Object.hasOwn(TERMS, value) ? t(...TERMS[value]) : value);
export const toneOf = (value) => TERMS[value]?.[2] ?? "plain";
