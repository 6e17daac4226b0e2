import type { DateOrder } from './types';

export interface DateStyle {
  order?: DateOrder;
  /** Workbooks from old Macs count days from 1904. */
  from1904?: boolean;
}

const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const DAY_MS = 86_400_000;
const TIME = /(?:T|,?\s+)(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))?\s*([ap]m)?\s*(?:Z|UTC|GMT)?(?:([+-])(\d\d):?(\d\d)?)?$/i;
const YEAR_LAST = /^(\d\d?)([/.-]) ?(\d\d?)\2 ?(\d{4}|\d\d)$/;
const NOT_A_DATE = 'The date cannot be read. Write it like 2024-12-31.';

/** The date, or why it is not one. Without a time zone it is taken as UTC. */
export function readDate(text: string, style: DateStyle): Date | string {
  if (/^[3-6]\d{4}(\.\d+)?$/.test(text)) return fromSerial(Number(text), style);
  const spelled = text.replace(/^(\d{8})T?(\d\d)(\d\d)(\d\d)Z?$/, '$1T$2:$3:$4');
  const time = TIME.exec(spelled);
  const parts = readDay(spelled.slice(0, time?.index), style.order);
  if (typeof parts === 'string') return parts;

  const [year, month, day] = parts;
  const midnight = new Date(Date.UTC(year < 70 ? year + 2000 : year, month - 1, day));
  const exists = midnight.getUTCMonth() === month - 1 && midnight.getUTCDate() === day;
  const date = new Date(midnight.getTime() + (time ? millisecondsOf(time) : 0));
  return exists && !Number.isNaN(date.getTime()) ? date : NOT_A_DATE;
}

/** The order that dates such as 31/01/2024 prove, if they agree. */
export function provenOrder(texts: string[]): DateOrder | undefined {
  const orders = new Set(texts.map((text) => ownOrder(YEAR_LAST.exec(text.trim().replace(TIME, '')))));
  orders.delete(undefined);
  return orders.size === 1 ? [...orders][0] : undefined;
}

function ownOrder(match: RegExpExecArray | null): DateOrder | undefined {
  if (Number(match?.[1]) > 12) return 'dmy';
  if (Number(match?.[3]) > 12) return 'mdy';
}

function readDay(text: string, order: DateOrder | undefined): number[] | string {
  const yearFirst = /^(\d{4})[/.-](\d\d?)[/.-](\d\d?)$/.exec(text) ?? /^(\d{4})(\d\d)(\d\d)$/.exec(text);
  if (yearFirst) return yearFirst.slice(1).map(Number);

  const yearLast = YEAR_LAST.exec(text);
  if (!yearLast) return readNamedMonth(text);
  const [first, , second, year] = yearLast.slice(1).map(Number);
  // Those who write dots put the day first.
  const chosen = order ?? ownOrder(yearLast) ?? (yearLast[2] === '.' || first === second ? 'dmy' : undefined);
  if (!chosen)
    return 'The date could have the day or the month first. Write it like 2024-12-31, or set the date order.';
  return chosen === 'dmy' ? [year, second, first] : [year, first, second];
}

function readNamedMonth(text: string): number[] | string {
  const plain = text.toLowerCase().replace(/^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? |(?<=\d)(st|nd|rd|th)\b/g, '');
  const dayFirst = plain.replace(/^([a-z]+)\.? (\d\d?)\b/, '$2 $1');
  const [, day, name, year] = /^(\d\d?)[ .-]+([a-z]{3,})[ .,-]+(\d{4}|\d\d)$/.exec(dayFirst) ?? [];
  const month = MONTHS.findIndex((full) => name !== undefined && full.startsWith(name)) + 1;
  return month > 0 ? [Number(year), month, Number(day)] : NOT_A_DATE;
}

function millisecondsOf([, hours, minutes, seconds = '0', half, sign, zoneHours, zoneMinutes = '0']: string[]): number {
  if (Number(hours) > (half ? 12 : 23) || Number(minutes) > 59 || Number(seconds) >= 61) return NaN;
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  const zone = sign ? Number(`${sign}1`) * (Number(zoneHours) * 60 + Number(zoneMinutes)) : 0;
  return Math.round(((hour * 60 + Number(minutes) - zone) * 60 + Number(seconds)) * 1000);
}

/** Spreadsheets keep a date as a count of days. */
function fromSerial(days: number, style: DateStyle): Date {
  const epoch = style.from1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30);
  return new Date(epoch + Math.round((days * DAY_MS) / 1000) * 1000);
}
