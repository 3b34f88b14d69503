export { mapSource, unmapSource } from './map-source';
export { listSourceMappings, type SourceMapping } from './mappings';
