export { useViewer, type Viewer } from '../shell/viewer';
export * from './dimension-words';
export * from './filter-names';
export * from './filters';
export * from './paging';
export * from './params';
export * from './range';
export * from './typed';
