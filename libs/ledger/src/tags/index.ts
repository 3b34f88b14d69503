export { tagValuesAbout } from './erase';
export { tagSetValues } from './tag-sets';
export { addTag, removeTag, type Tag, tagsOf } from './tags';
