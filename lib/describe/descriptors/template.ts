// The containers around a page's content, by which pages of one template are grouped.
import { namedBags } from '../bags/named';
import { bodyClasses, skeleton } from '../bags/skeleton';
import { defineDescriptor } from '../descriptor';

export const template = defineDescriptor({ version: 3, ...namedBags({ skeleton, bodyClasses }) });
