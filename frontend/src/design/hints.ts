/** In brackets, the flag, command, route or field by which the command line or the API does what a sentence asks. */
const HINT = / \((?:--[a-z]|`lakedoctor |POST \/api\/|field [a-z]+[A-Z]|field (?:app|since|until|timezone)\b)[^()]*\)/g;

/** The service's text without those hints. A page has its own controls for the same things. */
export const withoutHints = (text: string) => text.replace(HINT, '');
