import { CookieJar, Cookie } from 'tough-cookie';
import { headersFor, reaches, type Credentials, type Entry } from '@/lib/credentials';

/** The cookies of one request and its redirects: those of its access, and those that the site sets on the way. */
export class RedirectCookies {
  /** New values for cookies of the access. */
  readonly renewed: Entry[] = [];
  /** As in the browser, cookies stay on their port. A jar knows nothing of ports. */
  private readonly jars = new Map<string, CookieJar>();

  constructor(private credentials: Credentials | undefined) {}

  /** With the access's other headers. */
  headersFor(url: URL): Record<string, string> {
    const { cookie: given, ...headers } = headersFor(this.credentials, url);
    const cookie = [this.jars.get(url.port)?.getCookieStringSync(url.href), given].filter(Boolean).join('; ');
    return cookie ? { ...headers, cookie } : headers;
  }

  receive(url: URL, lines: string[]): void {
    for (const cookie of lines.flatMap((line) => Cookie.parse(line, { loose: true }) ?? [])) {
      const { credentials } = this;
      const { key: name, value } = cookie;
      if (credentials && reaches(credentials, url) && credentials.cookies.some((given) => given.name === name)) {
        const lives = cookie.TTL() > 0;
        const cookies = credentials.cookies.flatMap((one) =>
          one.name !== name ? one : lives ? { ...one, value } : [],
        );
        this.credentials = { ...credentials, cookies };
        if (lives) this.renewed.push({ name, value });
        continue;
      }
      if (!this.jars.has(url.port)) this.jars.set(url.port, new CookieJar(undefined, { looseMode: true }));
      this.jars.get(url.port)!.setCookieSync(cookie, url.href, { ignoreError: true });
    }
  }
}
