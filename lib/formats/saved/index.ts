export { resourceKey } from './resource-key';
export type * from './types';
