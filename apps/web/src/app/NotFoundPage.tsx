import { Compass } from "lucide-react";
import type { ReactNode } from "react";
import { EmptyState } from "@/components/EmptyState";
import { PageHeader } from "@/components/PageHeader";

export function NotFoundPage(): ReactNode {
  return (
    <>
      <PageHeader title="Not found" back="/" />
      <EmptyState icon={Compass} title="There is no such page">
        Check the address, or search for what you wanted.
      </EmptyState>
    </>
  );
}
