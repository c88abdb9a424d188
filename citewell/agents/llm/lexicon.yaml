# What the check of written answers knows about words. English is matched by its stem; Chinese is in simplified form.

# Words that a paraphrase may add freely, because they state no fact by themselves.
light: |
  a an the this that these those it its they them their there here he she his her you your yours yourself we our us i my
  s ll re ve d who whom whose which what when whenever where while how why whether if unless once since because so as than
  then also too still just even both either each per every some such same other another own one ones only and or but
  however otherwise instead yet of in on at to for from by with within into onto upon about over under through during
  until till up out down back via towards toward across between against plus is are was were be been being am do does
  did done have has had having will would get gets got gotten getting receive give given take taken took make made sure
  go goes gone went come came put keep kept let use provide offer grant apply applies applicable available entitled
  entitlement eligible qualify count last lasts mean means indicate show occur happen appear cause due reason result lead
  ensure follow following according policy rule document passage section state say said note please first next finally
  later again already simply always generally currently now case way thing something someone person people employee staff
  worker member company amount total number period time length limit cap maximum minimum rate level set step fix solution
  fault error code problem issue different long worth based depend regard new more further additionally addition well
  的 地 得 了 着 过 是 为 在 于 从 自 到 至 由 被 把 将 对 向 给 跟 和 与 及 以及 或 或者 并 并且 而 而且 且 但 但是 不过 则 就 才 也 还
  都 均 又 再 即 即可 便 之 其 该 此 这 那 这个 这些 那么 本 各 每 个 位 名 一 一个 一下 一次 些 等 时 时候 中 内 里 上 下 来 去 会 有
  您 你 我 我们 他们 请 如 如果 若 假如 要是 的话 因 因为 由于 所以 因此 以 按 按照 根据 依据 依照 据 用 使用 通过 经 经过 进行 予以
  做 作 拿 拿到 得到 获得 取得 享受 享有 提供 提出 给予 出现 发生 导致 造成 引起 原因 表示 说明 属于 情况 期间 方式 形式 规定 制度 政策
  办法 标准 要求 员工 职工 人员 人 首先 先 然后 接着 最后 同时 另外 此外 其中 仍 仍然 已 已经 想 想要 太 很 较 相关 相应 具体 总共 共
  合计 只 只有 只能 仅 方 方可 故障 问题 处理 解决 步骤 金额 时间 天数 期限 上限 找 所 当 起 开始 吗 呢 啊 们 好 完 掉 者 除非 算 需求

# Each line is words that may stand for each other. The first names them all.
same: |
  must need require required requirement necessary mandatory shall should obliged 必须 须 需 需要 应 应当 应该 要 务必
  may can could allow allowed permit permitted able 可以 可 能 能够 允许
  before prior ahead advance beforehand 前 之前 以前 提前 事先 事前
  after afterwards 后 之后 以后 事后
  any anyone anybody all everyone everybody 任何 所有 全体 全部 任何人
  start begin began begun commence 启动
  end finish expire expiry over 结束 届满 到期
  effective effect force 施行 实施 生效 执行
  submit hand file send sent 提交 递交 上交 交
  request ask application 申请
  approve approval authorise authorize authorisation authorization consent agree agreement permission 批准 审批 同意 核准 批
  report tell told notify inform notice notification 报告 通知 告知 上报 汇报
  contact call reach 联系 联络
  reimburse reimbursement reimbursable claim refund cover repay 报销 报
  pay paid payment payable 支付 发放 付 发 计发 给付
  salary wage 工资 薪水 薪资 薪酬
  cost expense charge fee bill price spend spent 费用 费 花费 开支
  allowance subsidy stipend 补助 补贴 津贴
  bear borne responsible 承担 负担 负责
  oneself self personal personally themselves himself herself 个人 自己 本人 自行
  buy bought purchase procurement 采购 购买 买
  supplier vendor 供应商 供货商
  manager supervisor boss 主管 上级 经理 领导
  hr 人力资源部 人事部 人力资源
  leave vacation 假 假期 休假 请假
  resign quit resignation 辞职 离职
  work job service serve employment 工作 上班
  travel trip journey 出差 差旅
  hotel accommodation lodging 住宿 酒店 住宿费
  receipt invoice 发票 票据 收据
  certificate proof evidence 证明 凭证
  write written wrote writing 书面
  die death dead 去世 死亡
  lend lent borrow loan 借 借用
  return 归还 退还 交还 交回 返还
  recur persist continue remain reappear 持续 依然
  replace replacement swap change 更换 换 替换
  check inspect verify confirm examine 检查 查看 确认 核对
  clean wipe 清洁 擦拭 擦 清理 擦净
  switch turn power
  restart reboot 重启
  unplug disconnect 断开 拔掉 切断 断电
  press push 按下 按住 长按
  remove delete erase 删除 清除 移除 取出
  wait 等待 等候
  configure adjust 设置 设为 设 设定 调到 调整
  exceed above beyond excess 超过 超出 高于
  overdue late 逾期 过期 超期
  lose lost loss missing forfeit lapse 丢失 遗失 作废 失效
  store retain preserve 保存 保留 留存
  complete 完成 做完 办完
  accept 接受 收受 收取 收
  choose select 选择 选用
  ride fly 乘坐 坐 搭乘
  attend join participate 参加 参与
  sign 签订 签署 签约 签 签字
  split divide 拆分 分拆
  together 一起 同行 共同
  device equipment machine 设备 机器
  elsewhere 其他 其它 其余
  immediately straight promptly 立即 立刻 马上
  year yearly annual annually 年 每年 年度
  month monthly 月 每月
  week weekly 周 每周 星期
  day daily 天 日 每天 每日
  night nightly 晚 每晚
  high hot 高 过高 偏高
  low 低 过低 偏低
  increase raise rise 增加 提高 上调
  decrease reduce lower 减少 降低 下调
  open 打开 开启
  close shut 关闭 关 关上

# A sentence may not say one of a pair where its passage says only the other.
opposite: |
  before after
  on off
  start end
  open close
  high low
  increase decrease
  accept reject
  approve reject
  lock unlock
  enable disable
  install remove
  add remove
  include deduct
  inside outside
  left right
  clockwise anticlockwise
  tighten loosen
  wet dry
  return keep
  store remove
  plug unplug
  接通 unplug
  拧紧 拧松
  顺时针 逆时针
