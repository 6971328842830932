export function useUnreadChannels(): number {
  return 0;
}
