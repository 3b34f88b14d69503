import { InputType, Mutation, ObjectType, Resolver } from '@nestjs/graphql';
import { ALL_MONTHS, type Booking, checkedMonth, listBookings, setBooking } from '@tokentab/statements';
import { ADMINS, Allow, type Call, CurrentCall, OVERSEERS } from '../access';
import { Arg, describedEnum, Has, MayHave, Reads } from '../graphql/fields';
import { OrgType } from '../orgs/org.types';
import { VENDOR, vendorFrom } from './vendor';

const BookedPartEnum = describedEnum('BookedPart', "A part of a vendor's bills.", {
  TOKENS: 'Use that is billed by the token.',
  SEATS: 'Seat fees.',
});

const BILLED =
  "Whether the statement books what was billed, over all of the vendor's accounts. Otherwise it books what was measured.";

@ObjectType('Booking', { description: "How a vendor's seats or tokens are booked, from a month on." })
export class BookingType {
  @Has(() => String, 'The vendor.') vendor!: string;
  @Has(() => BookedPartEnum, 'Seats or tokens.') part!: Booking['part'];
  @Has(() => Boolean, BILLED) billed!: boolean;
  @MayHave(() => String, 'The first month, as YYYY-MM. Null is from the beginning.') fromMonth!:
    string | null;
}

@InputType({ description: "How to book a vendor's seats or tokens." })
export class SetBookingInput {
  @Has(() => String, VENDOR) vendor!: string;
  @Has(() => BookedPartEnum, 'Seats or tokens.') part!: Booking['part'];
  @Has(() => Boolean, BILLED, true) billed!: boolean;
  @MayHave(() => String, 'The first month, as YYYY-MM. Left out, it is the one after the last closed month.')
  fromMonth?: string;
}

const shown = ({ fromMonth, ...booking }: Booking): BookingType => ({
  ...booking,
  fromMonth: fromMonth === ALL_MONTHS.first ? null : fromMonth,
});

@Resolver(() => OrgType)
export class BookingResolver {
  @Reads(
    () => [BookingType],
    'By vendor and part, earliest first. Each holds until the next. With none, what was measured is booked.',
    { rows: 50 },
  )
  @Allow(OVERSEERS)
  async bookings(@CurrentCall() call: Call): Promise<BookingType[]> {
    return (await call.read(listBookings)).map(shown);
  }

  @Mutation(() => BookingType, { description: 'Chooses between billed and measured, from a month on.' })
  @Allow(ADMINS)
  setBooking(
    @CurrentCall() call: Call,
    @Arg('input', () => SetBookingInput, 'The choice.') input: SetBookingInput,
  ): Promise<BookingType> {
    const fromMonth = input.fromMonth === undefined ? undefined : checkedMonth(input.fromMonth);
    return call.write(async (tenant) => {
      const vendor = await vendorFrom(call, tenant, input.vendor);
      const { booking, warnings } = await setBooking(tenant, { ...input, vendor, fromMonth });
      call.warn(...warnings);
      return shown(booking);
    });
  }
}
