# What the check of written answers knows about words. English is matched by its stem; Chinese is in simplified form.

# Words that a paraphrase may add freely, because they state no fact by themselves.
light: |
  a an the this that these those it its they them their there here he she his her you your yours yourself we our us i my
  s ll re ve d who whom whose which what when whenever where while how why whether if unless once since because so as than
  then also too still just even both either each per every some such same another own one ones only and or but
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
  合计 只 只有 只能 仅 方 方可 故障 问题 处理 解决 步骤 金额 时间 天数 期限 上限 找 所 当 起 开始 吗 呢 啊 们 完 掉 者 除非 算 需求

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
  approve approval authorise authorisation consent agree agreement permission 批准 审批 同意 核准 批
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
  oral orally verbal verbally 口头
  valid 有效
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
  hour hourly 小时
  quarter quarterly 季度
  night nightly 晚 每晚
  high hot 高 过高 偏高
  low 低 过低 偏低
  increase raise rise 增加 提高 上调
  decrease reduce lower 减少 降低 下调
  open 打开 开启
  close shut 关闭 关 关上

# A sentence may not say one word of a line where its passage says only another.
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
  hour day week month quarter year
  hour night week month
  next previous
  earlier later
  permanent temporary
  write oral
  lose valid
  return keep
  store remove
  plug unplug
  接通 unplug
  拧紧 拧松
  顺时针 逆时针

# Examples from which the embedder learns to tell any word that names a particular person, thing, place or kind from
# one that only helps to put a sentence together.
particular: |
  accountant nurse driver lawyer customer spouse student landlord engineer secretary chairman president guard volunteer
  manager supervisor director officer auditor reception department 经理 主管 总监 采购部 前台
  courier retiree apprentice trainee consultant sibling bank court hospital school factory warehouse airport restaurant
  garage gym library marketing sales legal government union insurance pension loan tax penalty interest dividend voucher
  coupon deposit rent medicine lunch coffee taxi train bicycle uniform helmet glove key camera battery cable motor valve
  fuse sensor screw oil soap acid steel plastic glass software website email telephone fax video photograph fingerprint
  licence visa diploma interview exam meeting party holiday sunday weekend winter midnight quarterly hourly blue yellow
  cold frozen digital verbal foreign domestic private senior junior female seasonal luxury free stock gift book dog
  会计 护士 司机 律师 配偶 学生 房东 工程师 秘书 董事长 副总裁 门卫 志愿者 快递员 退休人员 学徒 顾问 父母 子女 银行 法院 医院 学校
  工厂 仓库 机场 餐厅 车库 健身房 图书馆 市场部 销售部 审计部 政府 工会 保险 养老金 贷款 个税 罚款 违约金 股票 代金券 押金 房租 药品
  午餐 咖啡 出租车 高铁 自行车 工装 头盔 手套 钥匙 摄像头 电池 电缆 马达 阀门 保险丝 传感器 螺丝 机油 肥皂 钢材 塑料 玻璃 软件 网站
  邮件 微信 传真 视频 照片 指纹 身份证 签证 学历 面试 会议 聚会 春节 周日 冬季 凌晨 季度 蓝色 黄色 冷冻 电话 海外 国内 私人 高级
  女性 兼职 豪华 免费 礼品 书籍 宠物 开除 降薪 晋升
general: |
  actually typically normally approximately exactly fully properly directly readily merely likely possible certain various
  several much few enough overall general main usual regular relevant specific given applicable current existing original
  initial following subsequent earlier latest remaining respective particular appropriate correct valid standard complete
  something everything somewhere matter item aspect point part portion kind sort form means manner option choice chance
  purpose basis condition situation event instance requirement criteria range scope extent size sum value quantity duration
  deadline window timeframe frequency threshold quota stage process procedure action task role duty effect outcome meaning
  obtain acquire gain hold carry bring bear run fall reach arrive stand stay remain become turn tend seem involve concern
  consider regard treat handle perform arrange expect intend wish try find see look tell ask help support enjoy incur
  arise stem signal suggest refer describe present supply deliver assign attach place set serve spend pass along apart around
  其实 一般 大约 正好 完全 直接 及时 尽快 可能 一定 各种 多个 足够 整个 总体 主要 平时 有关 特定 当前 现有 原来 最初 随后 后续 剩余
  各自 适当 正确 有效 正式 全程 事情 事项 内容 方面 部分 种类 这类 手段 途径 选项 资格 权利 目的 前提 条件 状况 场合 范围 程度 大小
  数额 数量 次数 时长 时限 频率 门槛 限额 阶段 过程 流程 手续 操作 任务 责任 义务 结果 含义 获取 领取 持有 带来 具备 到达 处于 保持
  变成 属于 涉及 视为 看作 对待 开展 实行 安排 打算 希望 尝试 发现 看到 告诉 帮助 支持 产生 来自 代表 意味着 指 描述 给出 放在 花 过去
  起来 下来 上去 务必 记得 注意 一旦 只要 无论 之间 左右
