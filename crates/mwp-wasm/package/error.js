export class MwpError extends Error {
  name = "MwpError";

  constructor({ message, ...details }, options) {
    super(message, options);
    Object.assign(this, details);
  }
}
