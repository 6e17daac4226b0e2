export * from './anglogram';
export * from './bags/bag';
export * from './descriptors';
export * from './layout';
export * from './look';
