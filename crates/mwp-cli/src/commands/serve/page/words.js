// All that the page says, in both languages.

const WORDS = {
  title: ["mwp: word problems, solved exactly", "mwp：精确求解应用题"],
  otherLanguage: ["中文", "English"],
  solve: ["Solve", "解题"],
  compare: ["Compare", "比较"],
  problem: ["An arithmetic word problem, in English or Chinese", "输入一道算术应用题，中文或英文均可"],
  example: ["Try an example", "试试例题"],
  footer: ["The arithmetic is exact, but the equation can be wrong.", "计算是精确的，但列式可能有误。"],

  answer: ["Answer", "答案"],
  confidence: ["Confidence", "置信度"],
  unsure: ["Unsure: check the equation.", "把握不大，请核对算式。"],
  doubt: ["Unsure: this is unlike the problems that the model knows.", "把握不大：这不像模型熟悉的题目。"],
  quantities: ["Quantities", "题中的数量"],
  unused: ["not used", "未用到"],
  tree: ["Expression tree", "表达式树"],
  treeTooLarge: ["Too large to draw.", "表达式太大，无法绘制。"],
  steps: ["Steps", "步骤"],
  stated: ["The text states the answer.", "答案已在题中给出。"],
  alternatives: ["Other readings", "其他可能的答案"],

  a: ["First expression", "第一个表达式"],
  b: ["Second expression", "第二个表达式"],
  upToOrder: ["Only order and brackets may differ", "只允许顺序和括号不同"],
  equivalent: ["Equivalent", "等价"],
  different: ["Not equivalent", "不等价"],
  key: ["Compared exactly, as functions of their symbols.", "已作为函数精确比较。"],
  fingerprint: ["Too large to expand, so compared at a random point.", "表达式太大，无法展开，已在随机点上比较。"],
  order: ["Compared up to order and brackets.", "比较时只忽略顺序和括号。"],
  canonical: ["Canonical form", "标准形式"],
  noCanonical: ["None can be given.", "无法给出。"],
};

// By the API's error code.
const ERRORS = {
  empty_text: ["Type a problem first.", "请先输入题目。"],
  too_long: ["The text is too long, or has too many numbers.", "题目太长，或数字太多。"],
  too_large: ["The text or its solution is too long.", "输入的内容或解答太长。"],
  no_quantities: ["The text has no numbers.", "题目中没有数字。"],
  no_equation: ["No equation was found.", "没有找到算式。"],
  ill_formed: ["No well-formed equation was found.", "没有找到合法的算式。"],
  undefined: ["The calculation has no exact value.", "这个算式没有精确值。"],
  no_question: ["This does not ask for anything to be worked out.", "这段文字没有提出要计算的问题。"],
  unanswerable: ["The facts do not settle the question: one is missing, or they clash.", "条件不足或互相矛盾，无法解答。"],
  unsupported: ["This kind of problem is beyond the solver.", "这类题目还解不了。"],
  unsupported_language: ["The text is in neither English nor Chinese.", "只支持中文和英文题目。"],
  no_model: ["This server has no model for the language.", "服务器没有这种语言的模型。"],
  malformed: ["This cannot be read as an expression.", "无法识别这个表达式。"],
  no_result: ["These cannot be compared.", "无法比较这两个表达式。"],
  overloaded: ["The server is busy. Try again shortly.", "服务器繁忙，请稍后再试。"],
  unreachable: ["The server does not answer.", "无法连接服务器。"],
  other: ["Something went wrong.", "出错了。"],
};

const EXAMPLES = [
  [
    "Mia had 24 pencils. She gave 9 of them away. How many pencils does she have left?",
    "一本书有120页，小明看了45页，还剩多少页？",
  ],
  [
    "A baker made 48 rolls and sold 12 of them. She packed the rest into bags of 6. How many bags did she fill?",
    "学校买来8箱粉笔，每箱25盒，用去60盒，还剩多少盒？",
  ],
  [
    "Tom has three boxes with a dozen eggs in each. How many eggs does he have?",
    "果园里有梨树200棵，桃树比梨树多15%，桃树有多少棵？",
  ],
];

export const isChinese = () => document.documentElement.lang === "zh-Hans";
export const setChinese = (chinese) => (document.documentElement.lang = chinese ? "zh-Hans" : "en");

const choose = ([english, chinese]) => (isChinese() ? chinese : english);
export const word = (name) => choose(WORDS[name]);
export const errorWords = (code) => choose(ERRORS[code] ?? ERRORS.other);
export const example = (turn) => choose(EXAMPLES[turn % EXAMPLES.length]);
