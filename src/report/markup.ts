/** Control characters, which a terminal obeys and XML forbids, and the marks that reverse the text around them. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069\ufffe\uffff]/gu;

/** Text that shows as itself anywhere: what cannot be printed is spelt as in JavaScript. */
export const visible = (text: string): string =>
  text.replace(UNPRINTABLE, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** HTML or SVG that is safe to embed as it is. */
export class Markup {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

type Content = Markup | string | number | false | undefined | readonly Content[];

function embed(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (Array.isArray(content)) return content.map(embed).join('');
  if (content === false || content === undefined) return '';
  return visible(String(content)).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** A template of HTML or SVG in which every value is text, unless it is markup itself. */
export const markup = (parts: TemplateStringsArray, ...values: Content[]): Markup =>
  new Markup(String.raw({ raw: parts }, ...values.map(embed)));
