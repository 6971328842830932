import { ShieldCheck } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useLocation } from "react-router";
import { EmptyState } from "@/components/EmptyState";
import { ListStates } from "@/components/InfiniteList";
import { Tabs } from "@/components/Tabs";
import { useInfiniteList } from "@/hooks/useInfiniteList";
import { api, body } from "@/lib/api/client";
import type { Case } from "@/lib/api/types";
import { CaseCard } from "./CaseCard";
import { MeasureDialog } from "./MeasureDialog";
import type { Measure } from "./measures";

export function ReportsSection(): ReactNode {
  const status = /\/closed\/?$/i.test(useLocation().pathname) ? "closed" : "open";
  const [measure, setMeasure] = useState<Measure>();
  const list = useInfiniteList<Case>({
    key: ["admin", "reports", status],
    fetchPage: (query) => body(api.GET("/admin/reports", { params: { query: { ...query, status } } })),
  });
  const tabs = [
    { label: "Open", to: "/admin/reports", current: status === "open" },
    { label: "Closed", to: "/admin/reports/closed", current: status === "closed" },
  ];
  const empty = (
    <EmptyState icon={ShieldCheck} title={`No ${status} reports`}>
      {status === "open" ? "What people report will wait for you here." : "What staff resolve or dismiss is kept here."}
    </EmptyState>
  );
  return (
    <>
      <div className="border-b">
        <Tabs label="Reports" tabs={tabs} />
      </div>
      <ListStates list={list} empty={empty}>
        {list.items.map((report) => (
          <CaseCard key={report.id} report={report} onPick={setMeasure} />
        ))}
      </ListStates>
      {measure && <MeasureDialog measure={measure} onClose={() => setMeasure(undefined)} />}
    </>
  );
}
