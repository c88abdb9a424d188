# What people report, by category, in lower case and simplified characters.
# The first category that a message touches wins: "the VPN on my laptop" is about the network.
printer: [printer, copier, photocopier, scanner, plotter, toner, 打印机, 复印机, 扫描仪, 一体机, 硒鼓, 墨盒]
equipment: [conveyor, sealer, forklift, compressor, pump, robot, packing machine, production line,
  封箱机, 包装机, 贴标机, 传送带, 输送带, 叉车, 空压机, 水泵, 机床, 机械臂, 生产线]
facilities: [air conditioner, air conditioning, aircon, heating, ceiling light, lights, door, lift, elevator, toilet, sink,
  chair, socket, projector, coffee machine, water dispenser, fridge, badge reader,
  空调, 暖气, 灯管, 电灯, 照明, 门禁, 门锁, 电梯, 马桶, 水龙头, 椅子, 插座, 投影仪, 咖啡机, 饮水机, 冰箱]
network: [vpn, wifi, wi-fi, network, internet, router, ethernet, 网络, 无线网, 内网, 外网, 上网, 断网, 网线, 路由器, 交换机]
account: [password, account, login, mfa, authenticator, permission, badge, 密码, 账号, 帐号, 账户, 权限, 工牌, 验证器]
software: [outlook, email, e-mail, mailbox, excel, powerpoint, microsoft teams, zoom, slack, browser, erp, crm, sap, oa, software,
  app, application, database, website, 邮箱, 邮件, 软件, 浏览器, 钉钉, 飞书, 企业微信, 数据库, 网站, 报销系统, 考勤系统]
hardware: [laptop, notebook, computer, desktop, pc, macbook, thinkpad, monitor, screen, keyboard, mouse, headset, webcam,
  docking station, charger, battery, hard drive, phone, tablet, server,
  笔记本电脑, 笔记本, 电脑, 台式机, 显示器, 屏幕, 键盘, 鼠标, 耳机, 摄像头, 扩展坞, 充电器, 电池, 硬盘, 座机, 平板, 服务器]
