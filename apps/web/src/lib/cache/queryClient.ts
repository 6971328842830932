import { QueryClient } from "@tanstack/react-query";
import { ApiError } from "@/lib/api/error";

// Requests are tried even when the browser thinks itself offline, so that a failure shows instead of a wait.
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: {
      networkMode: "always",
      refetchOnReconnect: true,
      staleTime: 30_000,
      gcTime: 30 * 60_000,
      retry: (failures, error) => failures < 1 && error instanceof ApiError && error.transient,
    },
    mutations: { networkMode: "always" },
  },
});
