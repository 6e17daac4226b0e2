// What the use cases take and give. These schemas also validate API requests and make the OpenAPI document.
export * from './analyses';
export * from './common';
export * from './content';
export * from './corpora';
export * from './crawls';
export * from './evaluations';
export * from './farm';
export * from './findings';
export * from './guesses';
export * from './imports';
export * from './page-types';
export * from './pages';
export * from './predictions';
export * from './sites';
export * from './stored';
export * from './watches';
