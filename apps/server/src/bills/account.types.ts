import { ID, InputType, ObjectType } from '@nestjs/graphql';
import { Has, MayHave } from '../graphql/fields';
import { Moment } from '../graphql/scalars';
import { VENDOR } from './vendor';

const WORKSPACES =
  'The workspaces that count: ids in an API report, and names in a CSV file. An empty list takes all.';
const PRODUCTS = 'The products that count, such as claude_code and chat. An empty list takes all.';
const KEY =
  'An Anthropic Admin key, or an Enterprise key with read:analytics, to pull its bills with. It is stored encrypted, and never shown.';

@ObjectType('BillPull', { description: "How the pulls of an account's bills are going." })
export class BillPullType {
  @MayHave(() => Moment, 'When one last ended with all of its days.') lastSuccessAt!: Date | null;
  @MayHave(() => String, 'Why the last try failed. Null again after a success.') error!: string | null;
  @MayHave(() => Moment, 'When the next begins. Null while one is under way.') nextAt!: Date | null;
}

@ObjectType('BillParts', { description: "What an account's reports are split by." })
export class BillPartsType {
  @Has(() => [String], 'The workspaces.') workspaces!: string[];
  @Has(() => [String], 'The products.') products!: string[];
}

@ObjectType('VendorAccount', { description: 'What a vendor sends one bill for.' })
export class VendorAccountType {
  @Has(() => ID, 'Its id.') id!: number;
  @Has(() => String, 'Its name.') name!: string;
  @Has(() => String, 'Who sends the bill.') vendor!: string;
  @Has(() => Boolean, 'Whether it takes the bills that name no account.') isDefault!: boolean;
  @Has(() => [String], WORKSPACES) workspaces!: string[];
  @Has(() => [String], PRODUCTS) products!: string[];
}

@InputType({ description: 'A new account.' })
export class CreateVendorAccountInput {
  @Has(() => String, 'A name that no other account has.') name!: string;
  @Has(() => String, VENDOR) vendor!: string;
  @MayHave(() => [String], WORKSPACES) workspaces?: string[];
  @MayHave(() => [String], `${PRODUCTS} Left out, it is claude_code alone.`) products?: string[];
  @MayHave(() => String, KEY) apiKey?: string;
}

@InputType({ description: 'Changes to an account. What is left out stays.' })
export class UpdateVendorAccountInput {
  @MayHave(() => String, 'Its name.') name?: string;
  @MayHave(() => [String], WORKSPACES) workspaces?: string[];
  @MayHave(() => [String], PRODUCTS) products?: string[];
  @MayHave(() => String, KEY) apiKey?: string;
  @MayHave(() => Boolean, 'Forget its key, and pull no more. What was pulled stays.') removeKey?: boolean;
}
