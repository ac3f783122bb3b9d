// Words the API's errors and doubts in the page's language.

import { choose } from "./words.js";

// A code gives only the kind of fault. The cause and the limit are in the English message, which these patterns
// read; $1 and $2 stand for what they capture. A message that none fits gets the words for its code.
const BY_MESSAGE = [
  [/has (\d+) characters.* (\d+)$/, "It has $1 characters, and the limit is $2.", "共有 $1 个字符，上限是 $2 个。"],
  [/has (\d+) words.* (\d+)$/, "It has $1 words, and the limit is $2.", "共有 $1 个词，上限是 $2 个。"],
  [/has (\d+) numbers.* (\d+)$/, "It has $1 numbers, and the limit is $2.", "共有 $1 个数，上限是 $2 个。"],
  [/has (\d+) questions.* (\d+)$/, "It has $1 questions, and the limit is $2.", "共有 $1 个问题，上限是 $2 个。"],
  [/more than (\d+) digits/, "A number is past the limit of $1 digits.", "有一个数超过了 $1 位的上限。"],
  [/body is longer than (\d+)/, "It is past the limit of $1 bytes.", "内容超过了 $1 字节的上限。"],
  [/solutions are longer than (\d+)/, "Its solution is past the limit of $1 bytes.", "解答超过了 $1 字节的上限。"],
  [/may have ([\d,]+) calculations/, "It is past the limit of $1 calculations.", "算式超过了 $1 个的上限。"],
  // These limits are not in the messages, but in docs/normalize.md.
  [
    /limit on work|too many very long|too large to rearrange/,
    "It is past the limit of 10000 digits in a number, or of 8 million steps.",
    "超过了上限：每个数最多 10000 位，计算最多 800 万步。",
  ],

  [/division by zero/, "It divides by zero.", "除数不能为零。"],
  [
    /date or a telephone/,
    "This looks like a date or a telephone number. To have it calculated, put spaces around its signs.",
    "这像是日期或电话号码。如需计算，请在运算符号两边加上空格。",
  ],
  [/reads only English/, "This server reads only English.", "这台服务器只能解英文题目。"],
  [/reads only Chinese/, "This server reads only Chinese.", "这台服务器只能解中文题目。"],

  [/^unexpected character/, "The marked character does not belong here.", "标出的字符不能用在这里。"],
  [/^expected a number/, "The marked part is not a number.", "标出的部分不是一个数。"],
  [/operand is missing/, "A number or a letter is missing at the mark.", "标出的地方缺少数或字母。"],
  [/operator is missing/, "A sign such as + or × is missing at the mark.", "标出的地方缺少运算符号。"],
  [/bracket has no partner/, "The marked bracket has no partner.", "标出的括号没有配对。"],
  [/another shape/, "The marked bracket is paired with one of another shape.", "标出的括号与另一种括号配成了一对。"],
  [
    /^the functions are (.*) and (\w+);/,
    "The functions are $1 and $2. To multiply, write * before the bracket.",
    "可用的函数有 $1 和 $2。如果是乘法，请在括号前写 *。",
  ],
  [/number of arguments/, "The function takes another number of arguments.", "函数的参数个数不对。"],
  [/has one `=`/, "An equation has one “=”, outside all brackets.", "方程只能有一个等号，且不能在括号里。"],
  [/exactly one unknown/, "An equation needs exactly one unknown, such as x.", "方程必须恰好有一个未知数，例如 x。"],
  [/not linear/, "The equation is not linear.", "这不是一次方程。"],
  [/no single solution/, "The equation has no single solution.", "这个方程没有唯一解。"],

  // Doubts
  [/not look like English/, "The text does not look like English.", "这段文字不像英文。"],
  [/asks for a count/, "The question asks for a count, but this is no whole number.", "题目问的是个数，结果却不是整数。"],
  [/same equation/, "Two questions got the same equation.", "两个问题列出了相同的算式。"],
];

const ABOUT_INPUT = {
  empty_text: ["Type something here first.", "请先填写这一栏。"],
  too_long: ["It is too long.", "内容太长。"],
  too_large: ["It is too long.", "内容太长。"],
  no_quantities: ["The text has no numbers.", "没有找到数字。"],
  no_equation: ["No equation was found.", "没有找到算式。"],
  ill_formed: ["No well-formed equation was found.", "没有找到合法的算式。"],
  undefined: ["The calculation has no exact value.", "这个算式没有精确值。"],
  no_question: ["This does not ask for anything to be worked out.", "这段文字没有提出要计算的问题。"],
  unanswerable: ["The facts do not settle the question: one is missing, or they clash.", "条件不足或互相矛盾，无法解答。"],
  unsupported: ["This kind of problem is beyond the solver.", "这类题目还解不了。"],
  unsupported_language: ["The text is in neither English nor Chinese.", "只支持中文和英文题目。"],
  no_model: ["This server has no model for the language.", "服务器没有这种语言的模型。"],
  malformed: ["This cannot be read as an expression.", "无法识别这个表达式。"],
  no_result: ["This cannot be worked out.", "无法算出结果。"],
  doubt: ["This is unlike the problems that the solver knows.", "这不像解题器熟悉的题目。"],
};

const REFUSED = ["The server refuses requests from this address.", "服务器不接受来自这个网址的请求。"];
const ABOUT_SERVER = {
  overloaded: ["The server is busy. Try again shortly.", "服务器繁忙，请稍后再试。"],
  timeout: ["The connection is too slow. Try again.", "网络太慢，请再试一次。"],
  cross_origin: REFUSED,
  foreign_host: REFUSED,
  internal: ["The server failed. Try again.", "服务器出错了，请再试一次。"],
  // The page's own codes
  unreachable: ["The server does not answer.", "无法连接服务器。"],
  hung: ["The server gave no answer in $1 seconds. Try again.", "服务器在 $1 秒内没有回应，请再试一次。"],
  // The static site's
  not_loaded: ["The solver could not be downloaded. Check the connection and try again.", "解题器下载失败，请检查网络后再试。"],
  cannot_run: ["This browser cannot run the solver. Reload the page, or try a newer one.", "这个浏览器无法运行解题器，请刷新页面或换用新版浏览器。"],
};

export const isAboutServer = ({ code }) => !(code in ABOUT_INPUT);

const fill = (words, values) => choose(words).replace(/\$(\d)/g, (_, place) => values[place - 1]);

export function explain({ code, message = "", limit }) {
  if (isAboutServer({ code })) return fill(ABOUT_SERVER[code] ?? ABOUT_SERVER.internal, [limit]);
  const [pattern, ...words] = BY_MESSAGE.find(([pattern]) => pattern.test(message)) ?? [];
  return pattern ? fill(words, message.match(pattern).slice(1)) : choose(ABOUT_INPUT[code]);
}
