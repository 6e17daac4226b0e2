// Tells the links that a crawl must leave alone. GET should change nothing, but many sites do not keep to that.

const SIGN_OUT =
  /^((log|sign)[\s_-]?(out|off)|user[_-]?logout|abmelden|ausloggen|d[ée]connexion|uitloggen|end[_-]?session)$/i;
const SIGN_OUT_TEXT =
  /^((log|sign) ?(me )?(out|off)|abmelden|ausloggen|(se )?d[ée]connecter|d[ée]connexion|cerrar (la )?sesi[óo]n|salir|sair|terminar sess[ãa]o|esci|disconnetti|uitloggen|afmelden|logga ut|logg ut|log ud|kirjaudu ulos|wyloguj( się)?|odhlásit( se)?|çıkış yap|выйти|выход|вийти|ログアウト|退出登录|注销|登出|로그아웃|تسجيل الخروج|keluar|đăng xuất)( \(.*\))?$/i;

const VERBS =
  'delete|del|remove|destroy|trash|untrash|erase|purge|cancel|unsubscribe|deactivate|activate|disable|enable|approve|unapprove|reject|revoke|toggle|vote|upvote|downvote|unlike|unfollow|unwatch|rollback|revert|ban|unban|unlock';
/** These also name sections, such as `/new` for new arrivals, so they count only for someone who is signed in. */
const EDITING_VERBS =
  'add|new|create|update|upgrade|install|reset|clear|restore|publish|like|follow|watch|mark|customize';
const VERB = new RegExp(`^(${VERBS})$`, 'i');
const ANY_VERB = new RegExp(`^(${VERBS}|${EDITING_VERBS})$`, 'i');
/** What applications let their users make and change. */
const OBJECT =
  /^(all|read|unread|post|page|article|entry|draft|note|comment|reply|topic|thread|message|item|user|member|account|profile|password|key|token|session|file|folder|document|project|task|ticket|issue|order|invoice|record|report|event|group|team|tag|category|plugin|theme|core|cache|settings|data|database|db|now)$/i;
const CHANGE_TEXT =
  /^(delete|remove|trash|move to trash|empty (trash|cart|basket)|unsubscribe|deactivate|add to (cart|basket|bag|wishlist)|löschen|entfernen|supprimer|eliminar|borrar|excluir|elimina|verwijderen|usuń|удалить|削除|删除|삭제)( (this|all|my|permanently)( \p{L}+)?)?$/iu;
const CART =
  /(^|[/?&])(add|remove)[_-]?(to|from)[_-]?(cart|basket|bag|wishlist|compare)\b|\/(cart|basket)\/(add|change|clear|empty|update)\b/i;
/** A link needs one of these only if following it does something. A token for paging is none. */
const PROOF =
  /nonce|csrf|xsrf|sesskey|password|^form_key$|(?<!page|next|continuation|page_|next_|continuation_)token$/i;
const ACTION_PARAMETER = /^(action|act|do|op|cmd|command|task|mode|_method)$/i;
const SCRIPT = /\.(php\d?|aspx?|ashx|jsp|cfm|cgi|pl|do|action)$/i;

export function signsOut(url: string, text: string = ''): boolean {
  const { pathname, searchParams, hash } = new URL(url);
  const steps = `${pathname}/${hash.slice(1)}`.split(/[/:]/).map((step) => step.replace(/\.\w+$/, ''));
  const isLogout = (name: string): boolean =>
    SIGN_OUT.test(name) || /^[a-z]+[._-](log|sign)[_-]?(out|off)$/i.test(name);
  return (
    SIGN_OUT_TEXT.test(text) ||
    [...steps, ...[...searchParams].flat().flatMap((part) => part.split(':'))].some(isLogout)
  );
}

export function changesSomething(url: string, text: string, signedIn: boolean): boolean {
  const { pathname, search, searchParams } = new URL(url);
  const verbs = signedIn ? ANY_VERB : VERB;
  const hasVerb = (name: string): boolean => wordsIn(name).some((word) => verbs.test(word));
  // In `/how-to-delete-a-file`, the verb is only a word of a title. A command is short, and is given something to act on.
  const isCommand = (step: string, at: number, steps: string[]): boolean => {
    const takesArgument = SCRIPT.test(step) || search !== '' || /^\d+$/.test(steps[at + 1] ?? '');
    const words = wordsIn(step.replace(SCRIPT, ''));
    // `/new-post` and `/user-add` act with no argument, and `/new-york` is a place.
    const actsAlone = signedIn && words.some((word) => VERB.test(word) || OBJECT.test(word));
    return verbs.test(step) || ((takesArgument || actsAlone) && words.length <= 2 && hasVerb(step));
  };
  return (
    CHANGE_TEXT.test(text) ||
    CART.test(pathname + search) ||
    pathname.split('/').some(isCommand) ||
    [...searchParams].some(
      ([name, value]) =>
        PROOF.test(name) ||
        verbs.test(wordsIn(name)[0] ?? '') ||
        (ACTION_PARAMETER.test(name) && (hasVerb(value) || (signedIn && value === 'edit'))),
    )
  );
}

function wordsIn(name: string): string[] {
  return name.split(/[^a-zA-Z]+|(?<=[a-z])(?=[A-Z])/).filter(Boolean);
}
