import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import { GqlExecutionContext } from '@nestjs/graphql';
import { partsFor } from '@tokentab/reports';
import { type GraphQLResolveInfo, Kind, type SelectionNode } from 'graphql';

/** What a report must read for the figures that are selected anywhere below its field. */
export const SelectedParts = createParamDecorator((_: unknown, context: ExecutionContext) =>
  partsFor(namesSelected(GqlExecutionContext.create(context).getInfo())),
);

/** The names of all the fields that are selected below this one. */
export const SelectedNames = createParamDecorator((_: unknown, context: ExecutionContext) =>
  namesSelected(GqlExecutionContext.create(context).getInfo()),
);

function namesSelected({ fieldNodes, fragments }: GraphQLResolveInfo): Set<string> {
  const names = new Set<string>();
  const unvisited: SelectionNode[] = [...fieldNodes];
  for (const node of unvisited) {
    if (node.kind === Kind.FIELD) names.add(node.name.value);
    const parent = node.kind === Kind.FRAGMENT_SPREAD ? fragments[node.name.value] : node;
    unvisited.push(...(parent?.selectionSet?.selections ?? []));
  }
  return names;
}
